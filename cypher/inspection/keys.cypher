// $network; $first, $stop: a range of indices.
// Returns the properties that those nodes have.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
UNWIND keys(node) AS key
RETURN collect(DISTINCT key) AS keys
