// $network; $ids: element ids of its nodes; $first: the first one's new index; $names, $components: one each.
UNWIND range(0, size($ids) - 1) AS i
MATCH (node:NavNode) WHERE elementId(node) = $ids[i] AND coalesce(node.network, $network) = $network
SET node += {index: $first + i, name: $names[i], component: $components[i]}
SET node.network = $network
