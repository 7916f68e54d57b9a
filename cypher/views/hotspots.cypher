// $network; $top: how many hotspots.
// Returns a row for each, and a last row that draws them: each with its best link, and with a shortest
// path, of up to 6 hops, to the nearest hotspot that ranks above it.
MATCH (hotspot:NavHotspot {network: $network})
WITH hotspot ORDER BY hotspot.hotspot_rank LIMIT $top
WITH collect(hotspot) AS hotspots
UNWIND hotspots AS hotspot
WITH hotspot, head(COLLECT {
  UNWIND hotspots[..hotspot.hotspot_rank - 1] AS higher
  MATCH path = shortestPath((hotspot)-[:LINK*..6]-(higher))
  RETURN path ORDER BY length(path), relationships(path)[0].reward DESC
}) AS way, COLLECT {
  MATCH path = (hotspot)-[link:LINK]-() RETURN path ORDER BY link.reward DESC LIMIT 1
} AS best
WITH collect(hotspot {.name, .flag, .hotspot_rank, way}) AS rows, collect([hotspot, way, best]) AS drawing
UNWIND rows + {drawing: drawing} AS row
RETURN row.hotspot_rank AS rank, row.name AS hotspot, row.flag AS flag,
       last(nodes(row.way)).name AS joined_to, length(row.way) AS hops, row.drawing AS drawing
