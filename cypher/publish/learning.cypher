// $network; $first: an index; $columns: a map from `flag` and the strategies' properties to their values
// on the nodes from there on;
// $hotspots: maps of index, rank and lookup for the hotspots among them. Earlier learning is replaced.
CALL () {
  MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $first + size($columns.flag)
  WITH node, node.index - $first AS i
  FOREACH (key IN keys($columns) | SET node[key] = $columns[key][i])
}
// Only now: once Neo4j has read a long nav_lookup, it is slow to unpack each nav_route.
CALL () {
  MATCH (former:NavHotspot {network: $network}) WHERE $first <= former.index < $first + size($columns.flag)
  REMOVE former:NavHotspot, former.hotspot_rank, former.nav_lookup
}
UNWIND $hotspots AS hotspot
MATCH (node:NavNode {network: $network, index: hotspot.index})
SET node:NavHotspot, node.hotspot_rank = hotspot.rank, node.nav_lookup = hotspot.lookup
