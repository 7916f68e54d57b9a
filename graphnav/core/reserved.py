"""The properties that graphnav sets. An attribute of the same name is kept under CLASH_PREFIX."""

PACKED = ("nav_route", "nav_descent", "nav_strong", "nav_lookup", "nav_trees")
"""What navigation keeps on a node for its own use."""
NUMBERS = ("index", "component", "flag", "hotspot_rank", "power", "step", "leader")
COPIED = "nav_copied"
"""Marks the links of a copy that came from its source, which `refresh` may therefore change."""

NODE_PROPERTIES = frozenset({"network", "name", "key", *NUMBERS, *PACKED})
EDGE_PROPERTIES = frozenset({"reward", "reward_forward", "reward_backward", "rows", "mutual", COPIED})
CLASH_PREFIX = "attr_"
