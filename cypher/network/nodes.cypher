// $network; $names: node names.
// Returns those that exist, with their indices and components.
UNWIND $names AS name
MATCH (node:NavNode {network: $network, name: name})
RETURN collect(name) AS names, collect(node.index) AS indices, collect(node.component) AS components
