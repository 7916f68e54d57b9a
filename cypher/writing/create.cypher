// $network; $indices, $names, $components: one value for each new node; $node_columns: a map from each other
// property to its values, null where it is not set; $ids: element ids of earlier nodes;
// $link_groups: maps of `shared`, the properties that all links of the group have; `columns`, like $node_columns;
// and `ends`: source × n + target for each link, as positions among the n nodes, first the new and then the earlier.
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
  UNWIND $link_groups AS group
  WITH group.ends AS ends, group.columns AS columns, keys(group.columns) AS keys,
       [map IN [group.shared] WHERE map <> {}] AS shared // Even setting nothing takes time.
  UNWIND range(0, size(ends) - 1) AS i
  WITH i, shared, columns, keys, nodes[ends[i] / n] AS source, nodes[ends[i] % n] AS target
  CREATE (source)-[link:LINK]->(target)
  FOREACH (map IN shared | SET link += map)
  FOREACH (key IN keys | SET link[key] = columns[key][i])
}
RETURN [node IN new | elementId(node)] AS ids
