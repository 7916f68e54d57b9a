// $network; $first, $stop: a range of indices.
// Returns the links that leave those nodes, each as source * 2^32 + target, and their properties.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target) WHERE $first <= source.index < $stop
RETURN collect(source.index * 4294967296 + target.index) AS links, collect(properties(link)) AS properties
