// $network; $name: a node's name.
// Returns its index and component, or no row.
MATCH (node:NavNode {network: $network, name: $name})
RETURN node.index AS index, node.component AS component
