"""The least that a Typer script can do to print one path from Neo4j."""

import os
from pathlib import Path

import neo4j
import typer


def main(query: str, network: str, source: str, target: str):
    auth = os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]
    text = Path(__file__).with_name(f"{query}.cypher").read_text()
    with neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=auth) as driver:
        print(driver.execute_query(text, network=network, pairs=[[source, target]], names=True).records)


typer.run(main)
