"""Files, NetworkX and pandas, to and from a Graph."""
