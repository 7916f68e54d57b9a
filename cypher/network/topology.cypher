// $network; $first, $stop: a range of indices.
// Returns those nodes' names in order, and the links that leave them, each as source * 2^32 + target.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
WITH node ORDER BY node.index
WITH collect(node) AS nodes, collect(node.name) AS names
CALL (nodes) {
  UNWIND nodes AS source
  WITH source, source.index * 4294967296 AS base
  MATCH (source)-[:LINK]->(target)
  RETURN collect(base + target.index) AS links
}
RETURN names, links
