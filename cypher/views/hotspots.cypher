// $network; $top: how many hotspots; $arcs: views/arcs of `node`.
// Returns the view of the top hotspots: each with its best exit, and with a shortest path, of up to 6 hops, to the
// nearest hotspot that ranks above it.
MATCH (entry:NavNetwork {name: $network}), (hot:NavHotspot {network: $network})
WITH * ORDER BY hot.hotspot_rank LIMIT $top
WITH entry, collect(hot) AS top
UNWIND top AS hot
WITH *, coalesce(COLLECT {
  UNWIND top[..hot.hotspot_rank - 1] AS higher
  WITH higher, CASE WHEN entry.learning_directed THEN shortestPath((hot)-[:LINK*..6]->(higher))
                    ELSE shortestPath((hot)-[:LINK*..6]-(higher)) END AS path
  RETURN nodes(path) ORDER BY length(path), higher.hotspot_rank
}[0], [hot]) AS way
UNWIND range(0, size(way) - 1) AS hop
WITH entry, top, way[hop] AS node, collect(way[hop + 1]) AS onward ORDER BY node.hotspot_rank, node.index
WITH *, $arcs AS exits
UNWIND exits AS arrow
WITH * WHERE arrow.target IN onward OR (node IN top AND arrow.kind = 'BEST_EXIT')
WITH top, collect(arrow {.*, rank: node.hotspot_rank, flag: node.flag}) AS arrows
RETURN [hot IN top | [hot, 'Top']] AS roles, arrows
