// $network; $first, $stop: a range of indices.
// Returns the links that leave those nodes, each as source * 2^32 + target, and their properties.
// A row holds few links, so that wide or long-text links cannot fill the heap.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target) WHERE $first <= source.index < $stop
WITH collect(source.index * 4294967296 + target.index) AS places, collect(link) AS links
UNWIND range(0, size(links) - 1, 100) AS i
RETURN places[i..i + 100] AS places, [link IN links[i..i + 100] | properties(link)] AS properties
