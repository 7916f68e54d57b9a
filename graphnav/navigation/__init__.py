"""Paths between nodes, by any strategy."""
