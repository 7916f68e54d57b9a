// $network; $hops: pairs of indices.
// Returns the links that join each pair: whether it can be followed from the first node, and its properties.
UNWIND range(0, size($hops) - 1) AS hop
MATCH (here:NavNode {network: $network, index: $hops[hop][0]}), (there:NavNode {network: $network, index: $hops[hop][1]})
MATCH (here)-[link:LINK]-(there)
RETURN hop, startNode(link) = here OR coalesce(link.mutual = true, false) AS along, properties(link) AS properties
