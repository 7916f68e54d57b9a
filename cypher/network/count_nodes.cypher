// $network: a network's name.
// Returns how many named nodes it has, with or without an index.
MATCH (node:NavNode {network: $network}) WHERE node.name IS NOT NULL
RETURN count(*) AS nodes
