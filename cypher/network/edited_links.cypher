// $ids: element ids of nodes.
// Returns the element ids of the links that leave them, their ends' ids, how many properties each has,
// and how many links reach them.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
WITH collect(node) AS nodes, sum(COUNT { (node)<-[:LINK]-() }) AS arriving
CALL (nodes) {
  UNWIND nodes AS source
  MATCH (source)-[link:LINK]->(target)
  RETURN collect(elementId(link)) AS links, collect([elementId(source), elementId(target)]) AS ends,
         collect(size(keys(link))) AS property_counts
}
RETURN links, ends, property_counts, arriving
