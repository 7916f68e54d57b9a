"""Learn, navigate and grow networks that live in Neo4j."""
