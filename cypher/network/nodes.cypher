// $network; $names: node names.
// Returns those that exist, with their indices, components, and strong components after directed learning.
UNWIND $names AS name
MATCH (node:NavNode {network: $network, name: name})
RETURN collect(name) AS names, collect(node.index) AS indices, collect(node.component) AS components,
       collect(coalesce(node.nav_strong, node.component)) AS strong_components
