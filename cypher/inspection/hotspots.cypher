// $network; $top: how many.
// Returns the hotspots by rank, with their flags and degrees.
MATCH (hotspot:NavHotspot {network: $network})
RETURN hotspot.name AS name, hotspot.flag AS flag, hotspot.hotspot_rank AS rank,
       COUNT { (hotspot)-[:LINK]-() } AS degree
ORDER BY rank LIMIT $top
