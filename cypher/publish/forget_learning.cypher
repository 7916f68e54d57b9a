// $network; $first, $stop: a range of indices.
// Removes what learning stored on those nodes, and on the links that leave them.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
REMOVE node:NavHotspot, node.flag, node.hotspot_rank, node.nav_route, node.nav_lookup, node.nav_trees
WITH node
MATCH (node)-[link:LINK]->()
REMOVE link.reward, link.reward_forward, link.reward_backward
