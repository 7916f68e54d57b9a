// $network; $ids: element ids of its nodes; $first: the first one's new index; $names, $components: one each.
// Also removes the learning and the powers. Only a refresh that 0.3.0 or earlier left unpublished uses it.
UNWIND range(0, size($ids) - 1) AS i
MATCH (node:NavNode) WHERE elementId(node) = $ids[i] AND coalesce(node.network, $network) = $network
SET node += {index: $first + i, name: $names[i], component: $components[i]}
SET node.network = $network
REMOVE node:NavHotspot, node.flag, node.hotspot_rank, node.power,
       node.nav_route, node.nav_descent, node.nav_strong, node.nav_lookup, node.nav_trees
