// $network; $pairs: pairs of indices.
// Returns the links that join each pair in either direction: their ends, properties and element id.
UNWIND $pairs AS pair
MATCH (one:NavNode {network: $network, index: pair[0]})
MATCH (other:NavNode {network: $network, index: pair[1]})
MATCH (one)-[link:LINK]-(other)
WITH DISTINCT link
RETURN startNode(link).index AS source, endNode(link).index AS target, properties(link) AS properties,
       elementId(link) AS id
