// $network; $indices: nodes.
// Returns their names, in order.
UNWIND $indices AS index
MATCH (node:NavNode {network: $network, index: index})
RETURN collect(node.name) AS names
