// $network; $indices, $names, $components: one value for each new node; $node_columns: a map from each other
// property to its values, null where it is not set; $ids: element ids of earlier nodes;
// $ends: source × n + target for each link, as positions among the n nodes, first the new and then the earlier;
// $link_columns: like $node_columns.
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
WITH new, [node IN new + earlier | node] AS nodes, size(new) + size(earlier) AS n
CALL (nodes, n) {
  UNWIND range(0, size($ends) - 1) AS i
  WITH i, nodes[$ends[i] / n] AS source, nodes[$ends[i] % n] AS target
  CREATE (source)-[link:LINK]->(target)
  FOREACH (key IN keys($link_columns) | SET link[key] = $link_columns[key][i])
}
RETURN [node IN new | elementId(node)] AS ids
