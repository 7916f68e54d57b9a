// $network; $first, $stop: a range of indices.
// Returns that range's part of the fingerprint of the mutual links, as in network/fingerprint.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target)
WHERE $first <= source.index < $stop AND link.mutual = true
WITH (source.index * 1000000007 + target.index) % 2147483647 AS mixed
RETURN sum(mixed * mixed % 2147483647) AS checksum
