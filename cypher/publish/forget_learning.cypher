// $network; $first, $stop: a range of indices; $keys: the properties that the strategies store.
// Removes what learning stored on those nodes.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
REMOVE node:NavHotspot, node.flag, node.hotspot_rank
FOREACH (key IN $keys | SET node[key] = null)
