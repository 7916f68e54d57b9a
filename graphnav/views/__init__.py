"""Neo4j Browser links, plots and the HTML report."""
