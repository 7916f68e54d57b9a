// $network; $indices: hotspots.
// Returns each one's packed shortest paths to the hotspots ranked above it.
UNWIND $indices AS index
MATCH (hotspot:NavNode {network: $network, index: index})
RETURN index, hotspot.nav_lookup AS row
