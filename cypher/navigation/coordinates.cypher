// $network; $hops: pairs of indices; $keys: the node properties of latitude and longitude.
// Returns those of each hop's two nodes.
UNWIND $hops AS hop
UNWIND hop AS index
MATCH (node:NavNode {network: $network, index: index})
RETURN collect([key IN $keys | toFloatOrNull(node[key])]) AS places
