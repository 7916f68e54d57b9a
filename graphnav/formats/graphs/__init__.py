"""A reader for each graph format."""
