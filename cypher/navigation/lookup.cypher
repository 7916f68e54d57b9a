// $network: a learned network.
// Returns every hotspot by rank, with its packed shortest paths to the hotspots ranked above it.
MATCH (hotspot:NavHotspot {network: $network})
RETURN hotspot.index AS index, hotspot.nav_lookup AS row
ORDER BY hotspot.hotspot_rank
