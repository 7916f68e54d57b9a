// $network; $first, $stop: a range of indices; $keys: numeric link properties.
// Returns the links that leave those nodes, each as source * 2^32 + target, and a column of values for each key.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target) WHERE $first <= source.index < $stop
WITH collect(source.index * 4294967296 + target.index) AS order, collect(link) AS links
RETURN order, [key IN $keys | [link IN links | coalesce(link[key], 0.0)]] AS columns
