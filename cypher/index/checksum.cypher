// $network; $first, $stop: a range of indices; $id: an index; $link_keys, $node_keys: the properties that its costs
// come from; $with_mutual: whether `mutual` matters; $scale: a power of two.
// Returns how many labels that range has, and its part of the checksum in navigation/index/checksum.py.
CALL () { MATCH (label:NavLabel {owner: $id}) WHERE $first <= label.index < $stop RETURN count(*) AS labels }
CALL () {
  MATCH (source:NavNode {network: $network})-[link:LINK]->(target) WHERE $first <= source.index < $stop
  WITH (source.index * 1000000007 + target.index) % 2147483647
         + CASE WHEN $with_mutual AND link.mutual = true THEN 1 ELSE 0 END AS ends,
       CASE WHEN isEmpty($node_keys) THEN [key IN $link_keys | link[key]] ELSE
         // A node that lacks either coordinate has neither.
         reduce(values = [], place IN [node IN [source, target] | [key IN $node_keys | toFloatOrNull(node[key])]] |
           values + CASE WHEN place[0] + place[1] IS NULL THEN [null, null] ELSE place END) END AS values
  WITH reduce(sum = ends, value IN values | (sum * 31 + CASE
    WHEN NOT value IS :: INTEGER | FLOAT THEN 1
    WHEN abs(value) < Infinity THEN [rest IN [value * $scale % 2147483647.0] |
      (toInteger(rest) + 1) * 7919 + toInteger((rest - toInteger(rest)) * 4503599627370496.0) % 2147483647][0]
    ELSE 0 END) % 2147483647) AS sum
  RETURN sum(sum * sum % 2147483647) AS checksum
}
RETURN labels, checksum
