// $network; $indices: nodes; $key: `nav_route`, or for climbs against the arrows `nav_descent`.
// Returns the climbs that learning stored for them, each from its node to a hotspot. A long one is not stored.
UNWIND $indices AS index
MATCH (node:NavNode {network: $network, index: index})
RETURN collect(node[$key]) AS routes
