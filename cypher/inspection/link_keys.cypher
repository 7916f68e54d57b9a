// $network; $first, $stop: a range of indices.
// Returns the properties of the links that leave those nodes, each with whether a value of it is a number.
MATCH (node:NavNode {network: $network})-[link:LINK]->() WHERE $first <= node.index < $stop
UNWIND keys(link) AS key
RETURN DISTINCT key, link[key] IS :: INTEGER | FLOAT AS is_number
