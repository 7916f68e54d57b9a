// $network; $first, $stop: a range of indices.
// Returns those nodes' names, flags and hotspot ranks.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
RETURN collect([node.name, node.flag, node.hotspot_rank]) AS rows
