// $network; $nodes: a route's nodes by name; $hops: for each hop, its kind of arrow, reward and caption; $version: the
// network's when the route was found. A hop of the kind GAP stands for those that are left out.
// Returns the view of the route. Once the network has changed, it has the hops that remain, without their figures.
WITH $nodes AS names, $hops AS hops
MATCH (entry:NavNetwork {name: $network})
WITH entry, hops, [name IN names | COLLECT { MATCH (node:NavNode {network: $network, name: name}) RETURN node }[0]] AS way
RETURN [[way[0], 'Start'], [way[-1], 'End']] AS roles, COLLECT {
  UNWIND range(0, size(hops) - 1) AS i
  WITH way[i] AS a, way[i + 1] AS b, CASE entry.version WHEN $version THEN hops[i] END AS hop
  WHERE hop[0] = 'GAP' OR (a)-[:LINK]->(b) OR ((hop IS NOT NULL OR NOT entry.directed) AND (a)<-[:LINK]-(b))
  RETURN {source: a, target: b, kind: coalesce(hop[0], 'HOP'), reward: hop[1], caption: hop[2]}
} AS arrows
