"""Flags, rewards and hotspots, from the meetings of random walks."""
