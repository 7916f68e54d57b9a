// $network; $first, $stop: a range of indices; $keys: link properties.
// Returns the links that leave those nodes, each as source * 2^32 + target, and a column of values for each key.
// A row holds few links, so that long texts cannot fill the heap.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target) WHERE $first <= source.index < $stop
WITH collect(source.index * 4294967296 + target.index) AS places, collect(link) AS links
UNWIND range(0, size(links) - 1, 500) AS i
RETURN places[i..i + 500] AS places, [key IN $keys | [link IN links[i..i + 500] | link[key]]] AS columns
