// $network; $first, $stop: a range of indices.
// Returns that range's nodes, the links that leave and reach them, and its part of the network's fingerprint.
// A node that was made by hand, even in the place of another, lacks a component and is not counted.
MATCH (node:NavNode {network: $network})
WHERE $first <= node.index < $stop AND node.component IS NOT NULL AND node.name IS :: STRING NOT NULL
WITH collect(node) AS nodes, sum(COUNT { (node)<-[:LINK]-() }) AS arriving
CALL (nodes) {
  UNWIND nodes AS source
  WITH source, source.index * 1000000007 AS base
  MATCH (source)-[:LINK]->(target)
  WITH (base + toIntegerOrNull(target.index)) % 2147483647 AS mixed
  RETURN count(*) AS leaving, sum(mixed * mixed % 2147483647) AS fingerprint
}
RETURN size(nodes) AS nodes, leaving, arriving, fingerprint
