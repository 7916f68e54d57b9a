// $network; $names: nodes; $keys: properties.
// Returns each name with the first of those properties that its node has.
UNWIND $names AS name
MATCH (node:NavNode {network: $network, name: name})
RETURN collect([name, [key IN $keys WHERE node[key] IS NOT NULL | node[key]][0]]) AS values
