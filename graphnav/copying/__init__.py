"""Graphs that are already in Neo4j: copying them, and writing results back."""
