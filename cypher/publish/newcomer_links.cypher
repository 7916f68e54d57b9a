// $network; $sources, $targets: the indices of each new link's ends.
UNWIND range(0, size($sources) - 1) AS i
MATCH (source:NavNode {network: $network, index: $sources[i]})
MATCH (target:NavNode {network: $network, index: $targets[i]})
CREATE (source)-[:LINK]->(target)
