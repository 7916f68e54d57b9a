// $network; $top: how many.
// Returns the hotspots by rank, with their flags and degrees.
MATCH (hotspot:NavHotspot {network: $network})
WITH hotspot ORDER BY hotspot.hotspot_rank LIMIT $top
RETURN hotspot.name AS name, hotspot.flag AS flag, hotspot.hotspot_rank AS rank,
       COUNT { MATCH (hotspot)-[:LINK]-(other) WHERE other <> hotspot RETURN DISTINCT other } AS degree
ORDER BY rank
