// $network; $indices: nodes.
// Returns their packed places in the landmark trees, in order.
UNWIND $indices AS index
MATCH (node:NavNode {network: $network, index: index})
RETURN collect(node.nav_trees) AS trees
