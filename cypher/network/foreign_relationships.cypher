// $network: a network's name; $strays: its nodes from network/strays.
// Returns the types and counts of the relationships that join its nodes to others, or are not links.
CALL () {
  MATCH (node:NavNode {network: $network}) WHERE node.name IS NOT NULL RETURN node
  UNION ALL
  UNWIND $strays AS id MATCH (node) WHERE elementId(node) = id RETURN node
}
MATCH (node)-[relationship]-(other)
WHERE NOT (relationship:LINK AND other:NavNode AND coalesce(other.network, $network) = $network)
RETURN type(relationship) AS type, count(DISTINCT relationship) AS relationships
ORDER BY relationships DESC, type LIMIT 5
