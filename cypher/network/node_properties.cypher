// $network; $first, $stop: a range of indices.
// Returns those nodes' indices and properties, a few nodes to a row, without the packed ones that navigation keeps.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
// Hotspots go last: once Neo4j has read a long nav_lookup, it is slow to unpack each nav_route.
WITH node ORDER BY node:NavHotspot
WITH collect(node.index) AS indices, collect(node) AS nodes
UNWIND range(0, size(nodes) - 1, 100) AS i
RETURN indices[i..i + 100] AS indices, [node IN nodes[i..i + 100] |
  node {.*, nav_route: null, nav_descent: null, nav_strong: null, nav_lookup: null, nav_trees: null}] AS properties
