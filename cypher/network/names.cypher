// $network; $first, $stop: a range of indices.
// Returns those nodes' names, in order.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
WITH node ORDER BY node.index
RETURN collect(node.name) AS names
