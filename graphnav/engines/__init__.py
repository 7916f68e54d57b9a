"""The primitives that exist twice, and the choice between the two."""
