// $network: a network's name.
// Returns the types and counts of the relationships that join its nodes to others, or are not links.
MATCH (node:NavNode {network: $network}) WHERE node.name IS NOT NULL
MATCH (node)-[relationship]-(other)
WHERE NOT (relationship:LINK AND other:NavNode AND coalesce(other.network = $network, false))
RETURN type(relationship) AS type, count(DISTINCT relationship) AS relationships
ORDER BY relationships DESC, type LIMIT 5
