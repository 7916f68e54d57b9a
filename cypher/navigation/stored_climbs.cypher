// $network; $indices: nodes.
// Returns the climbs that learning stored for them, each from its node to a hotspot. A long one is not stored.
UNWIND $indices AS index
MATCH (node:NavNode {network: $network, index: index})
RETURN collect(node.nav_route) AS routes
