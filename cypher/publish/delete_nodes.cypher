// $network; $indices: nodes whose links are gone.
// A node that somebody's own relationship is attached to stays, without graphnav's labels.
UNWIND $indices AS index
MATCH (node:NavNode {network: $network, index: index})
REMOVE node:NavNode:NavHotspot, node.network, node.index
WITH node WHERE COUNT { (node)--() } = 0
DELETE node
