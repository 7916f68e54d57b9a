// $network; $indices, $names, $components: one value for each new node; $ids: element ids of earlier nodes;
// $sources, $targets: each new link's ends, as positions among the new nodes and then the earlier ones;
// $node_columns, $link_columns: maps from each other property to its values, null where it is not set.
// Returns the new nodes' element ids, in order.
CALL () {
  UNWIND range(0, size($names) - 1) AS i
  CREATE (node:NavNode {network: $network, index: $indices[i], name: $names[i], component: $components[i]})
  FOREACH (key IN keys($node_columns) | SET node[key] = $node_columns[key][i])
  RETURN collect(node) AS new
}
CALL () {
  UNWIND $ids AS id
  MATCH (node) WHERE elementId(node) = id
  RETURN collect(node) AS earlier
}
WITH new, [node IN new + earlier | node] AS nodes, keys($link_columns) AS keys
CALL (nodes, keys) {
  UNWIND range(0, size($sources) - 1) AS i
  WITH i, nodes[$sources[i]] AS source, nodes[$targets[i]] AS target
  CREATE (source)-[link:LINK]->(target)
  FOREACH (key IN keys | SET link[key] = $link_columns[key][i])
}
RETURN [node IN new | elementId(node)] AS ids
