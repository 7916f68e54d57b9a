// $network: a network that was edited by hand.
// Returns the element id and name of each node: first those with a sound index, in its order, then newcomers.
// A :NavNode that names no network belongs to the one that it is linked to.
MATCH (node:NavNode)
WHERE node.network = $network
   OR (node.network IS NULL AND EXISTS { (node)-[:LINK]-(:NavNode {network: $network}) })
WITH node, CASE WHEN node.index IS :: INTEGER AND node.index >= 0 THEN node.index END AS index
RETURN elementId(node) AS id, toStringOrNull(node.name) AS name
ORDER BY index, name
