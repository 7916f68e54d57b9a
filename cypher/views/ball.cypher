// $network; $name: the centre; $radius; $top: how many nodes of the ball; $most_cut: how many cut edges of each.
// Returns the view of the ball's nodes with the most edges in the cut, each with some of those edges and with a
// shortest path from the centre, or its last 99 hops.
MATCH (centre:NavNode {network: $network, name: $name})
// Breadth-first search. A ring's neighbours lie in that ring, the one before or the one after.
WITH centre, reduce(rings = [[], [centre]], step IN range(1, $radius) |
  CASE WHEN isEmpty(rings[-1]) THEN rings ELSE rings + [COLLECT {
    WITH rings[-1] AS ring, rings[-2] AS inner
    UNWIND ring AS node
    MATCH (node)-[:LINK]-(next) WHERE NOT next IN ring AND NOT next IN inner
    RETURN DISTINCT next
  }] END) AS rings
UNWIND range(0, size(rings) - 2) AS distance
WITH centre, distance, rings[distance + 1] AS ring, rings[distance] AS inner
UNWIND ring AS node
WITH centre, distance, node, CASE distance WHEN $radius THEN COLLECT {
  MATCH (node)-[:LINK]-(next) WHERE NOT next IN ring AND NOT next IN inner
  RETURN DISTINCT next ORDER BY next.index
} ELSE [] END AS cut
WITH centre, distance, node, size(cut) AS leaving, cut[..$most_cut] AS outside
ORDER BY leaving DESC, distance, node.index LIMIT $top
WITH *, CASE node WHEN centre THEN [] ELSE nodes(shortestPath((centre)-[:LINK*]-(node)))[-100..] END AS way
UNWIND [hop IN range(1, size(way) - 1) | {
  source: way[hop - 1], target: way[hop], distance: distance - size(way) + hop + 1, kind: 'INSIDE'
}] + [edge IN range(1, size(outside)) | {
  source: node, target: outside[edge - 1], distance: distance + 1, kind: 'CUT', caption: edge + ' of ' + leaving
}] + [null] AS arrow
WITH DISTINCT centre, arrow ORDER BY arrow.distance, arrow.source.index, arrow.target.index
WITH centre, collect(arrow) AS arrows
RETURN arrows, [[centre, 'Centre']]
  + [arrow IN arrows | [arrow.target, CASE arrow.kind WHEN 'CUT' THEN 'Outside' ELSE 'Inside' END]]
  + [arrow IN arrows WHERE arrow.source <> centre | [arrow.source, 'Inside']] AS roles
