// $network; $index: a node.
// Returns its number of neighbours.
MATCH (node:NavNode {network: $network, index: $index})
RETURN COUNT { MATCH (node)-[:LINK]-(other) WHERE other <> node RETURN DISTINCT other } AS degree
