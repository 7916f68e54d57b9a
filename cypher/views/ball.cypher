// $network; $index: the centre; $radius; $top: how many nodes of the ball.
// Returns a row for each of those with the most links in the cut, and a last row that draws them: each with
// three of those links, and with a shortest path from the centre, or its last 99 hops.
MATCH (centre:NavNode {network: $network, index: $index})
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
WITH centre, distance, node, CASE distance WHEN $radius THEN
  [path = (node)-[:LINK]-(next) WHERE NOT next IN ring AND NOT next IN inner | path] ELSE [] END AS cut
WITH centre, distance, node, size(cut) AS leaving, cut[..3] AS shown
ORDER BY leaving DESC, distance, node.index LIMIT $top
WITH *, COLLECT {
  WITH * WHERE node <> centre
  MATCH path = shortestPath((centre)-[:LINK*]-(node))
  RETURN nodes(path)[-100..] + relationships(path)[-99..]
} AS way
WITH collect(node {.name, distance: distance, leaving: leaving}) AS rows, collect([node, way, shown]) AS drawing
UNWIND rows + {drawing: drawing} AS row
RETURN row.name AS node, row.distance AS distance, row.leaving AS links_in_cut, row.drawing AS drawing
