// $ids: element ids of nodes; $keys: link properties.
// Returns the ends of the links that leave those nodes, as element ids, a column of values for each key,
// and how many links reach the nodes.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
WITH collect(node) AS nodes, sum(COUNT { (node)<-[:LINK]-() }) AS arriving
CALL (nodes) {
  UNWIND nodes AS source
  MATCH (source)-[link:LINK]->(target)
  RETURN collect([elementId(source), elementId(target)]) AS ends, collect(link) AS links
}
RETURN ends, [key IN $keys | [link IN links | link[key]]] AS columns, arriving
