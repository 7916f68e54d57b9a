// $network; $first, $stop: a range of indices.
// Returns those nodes' properties in order, without the packed ones that navigation keeps.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
WITH node ORDER BY node.index
RETURN collect(node {.*, nav_route: null, nav_lookup: null, nav_trees: null}) AS nodes
