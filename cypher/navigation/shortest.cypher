// $network; $ends: pairs of distinct indices.
// Returns a path of the fewest hops for each pair, whatever the arrows, as indices;
// an empty one where there is none.
UNWIND $ends AS ends
MATCH (source:NavNode {network: $network, index: ends[0]})
MATCH (target:NavNode {network: $network, index: ends[1]})
OPTIONAL MATCH path = shortestPath((source)-[:LINK*]-(target))
RETURN collect([node IN coalesce(nodes(path), []) | node.index]) AS paths
