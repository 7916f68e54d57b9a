"""Delimited text and DataFrames: edge lists, node tables and pairs."""
