// $network; $first, $stop: a range of indices.
// Returns how many of those nodes have their landmark trees, and their links' part of the checksum in
// learning/checksum.py.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop AND 'nav_trees' IN keys(node)
WITH collect(node) AS nodes
CALL (nodes) {
  UNWIND nodes AS source
  WITH source, source.index * 1000000007 AS base
  MATCH (source)-[link:LINK]->(target)
  WITH (base + target.index) % 2147483647 AS ends,
       coalesce(toFloatOrNull(link.reward_forward), 0.0) * 1073741824.0 % 2147483647.0 AS forward,
       coalesce(toFloatOrNull(link.reward_backward), 0.0) * 1073741824.0 % 2147483647.0 AS backward
  WITH (ends + CASE WHEN isNaN(forward + backward) THEN 2
                    ELSE toInteger(forward) * 31 + toInteger(backward) * 7919 END) % 2147483647 AS mixed
  RETURN sum(mixed * mixed % 2147483647) AS checksum
}
RETURN size(nodes) AS nodes, checksum
