// $network; $indices: hotspots.
// Returns each one's rank, and its packed shortest paths to the hotspots ranked above it.
UNWIND $indices AS index
MATCH (hotspot:NavNode {network: $network, index: index})
RETURN index, hotspot.hotspot_rank AS rank, hotspot.nav_lookup AS row
