// $network: a network that was edited by hand; $strays: its nodes from network/strays.
// Returns the element id, name, index and learning of each node: first those with a sound index, in its order,
// then newcomers.
CALL () {
  MATCH (node:NavNode {network: $network}) WHERE node.name IS NOT NULL RETURN node
  UNION ALL
  UNWIND $strays AS id MATCH (node) WHERE elementId(node) = id RETURN node
}
WITH node, CASE WHEN node.network IS NOT NULL AND node.index IS :: INTEGER AND node.index >= 0
                THEN node.index END AS index
RETURN elementId(node) AS id, toStringOrNull(node.name) AS name, index,
       node.flag AS flag, toIntegerOrNull(node.hotspot_rank) AS rank, node:NavHotspot AS is_hotspot
ORDER BY index, name, id
