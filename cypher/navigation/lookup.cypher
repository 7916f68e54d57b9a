// $network: a learned network.
// Returns every hotspot by rank: its index and rank, and whether it has its row of the lookup.
MATCH (hotspot:NavHotspot {network: $network})
RETURN hotspot.index AS index, hotspot.hotspot_rank AS rank, 'nav_lookup' IN keys(hotspot) AS has_row
ORDER BY rank
