"""Neo4j itself: the driver, the catalogue, and whole-or-nothing writes."""
