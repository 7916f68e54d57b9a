// $network; $first, $stop: a range of indices; $keys: link properties; $per_record: how many links go in one row.
// Returns the links that leave those nodes, each as source * 2^32 + target, and a column of values for each key.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target) WHERE $first <= source.index < $stop
WITH collect(source.index * 4294967296 + target.index) AS places, collect(link) AS links
UNWIND range(0, size(links) - 1, $per_record) AS i
RETURN places[i..i + $per_record] AS places, [key IN $keys | [link IN links[i..i + $per_record] | link[key]]] AS columns
