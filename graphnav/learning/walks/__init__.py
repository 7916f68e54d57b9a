"""Pairs of random walks, in Cypher and in memory."""
