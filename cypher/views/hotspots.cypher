// $network; $top: how many hotspots.
// Returns a row for each, and a last row that draws them: each with its two best links, and with shortest
// paths of up to 6 hops to the two nearest hotspots that rank above it.
MATCH (hotspot:NavHotspot {network: $network})
WITH hotspot ORDER BY hotspot.hotspot_rank LIMIT $top
WITH collect(hotspot) AS hotspots
UNWIND hotspots AS hotspot
WITH hotspot, COLLECT {
  UNWIND hotspots[..hotspot.hotspot_rank - 1] AS higher
  MATCH path = shortestPath((hotspot)-[:LINK*..6]-(higher))
  RETURN path ORDER BY length(path), higher.hotspot_rank LIMIT 2
} AS joins, COLLECT {
  MATCH path = (hotspot)-[link:LINK]-() RETURN path ORDER BY link.reward DESC LIMIT 2
} AS best
WITH collect(hotspot {.name, .flag, .hotspot_rank, joins: [path IN joins | last(nodes(path)).name]}) AS rows,
     collect([hotspot, joins, best]) AS drawing
UNWIND rows + {drawing: drawing} AS row
RETURN row.hotspot_rank AS rank, row.name AS hotspot, row.flag AS flag, row.joins AS nearest, row.drawing AS drawing
