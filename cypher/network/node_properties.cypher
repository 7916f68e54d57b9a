// $network; $first, $stop: a range of indices.
// Returns those nodes' properties in order, without the packed ones that navigation keeps.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
// Hotspots go last: once Neo4j has read a long nav_lookup, it is slow to unpack each nav_route.
WITH node ORDER BY node:NavHotspot
WITH collect(node {.*, nav_route: null, nav_lookup: null, nav_trees: null}) AS nodes
RETURN COLLECT { UNWIND nodes AS node RETURN node ORDER BY node.index } AS nodes
