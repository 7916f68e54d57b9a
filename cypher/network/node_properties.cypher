// $network; $first, $stop: a range of indices; $per_record: how many nodes go in one row.
// Returns those nodes' indices and properties, without the packed ones that navigation keeps.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
// Hotspots go last: once Neo4j has read a long nav_lookup, it is slow to unpack each nav_route.
WITH node ORDER BY node:NavHotspot
WITH collect(node.index) AS indices, collect(node) AS nodes
UNWIND range(0, size(nodes) - 1, $per_record) AS i
RETURN indices[i..i + $per_record] AS indices, [node IN nodes[i..i + $per_record] |
  node {.*, nav_route: null, nav_descent: null, nav_strong: null, nav_lookup: null, nav_trees: null}] AS properties
