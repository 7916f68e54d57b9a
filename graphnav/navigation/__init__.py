"""Learning from random walks, and finding paths with what was learned."""
