// $network: a network's name.
// Returns how many of its nodes have a name, and how many a numeric index. One made by hand may lack either.
RETURN COUNT { MATCH (node:NavNode {network: $network}) WHERE node.name IS NOT NULL } AS named,
       COUNT { MATCH (node:NavNode {network: $network}) WHERE node.index >= 0 } AS numbered
