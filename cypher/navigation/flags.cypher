// $network; $first, $stop: a range of indices.
// Returns those nodes' flags, in order.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
WITH node ORDER BY node.index
RETURN collect(coalesce(node.flag, 0)) AS flags
