// $network; $index: a node.
// Returns its degree.
MATCH (node:NavNode {network: $network, index: $index})
RETURN COUNT { (node)-[:LINK]-() } AS degree
