// $network: a network's name.
// Returns the element ids of nodes that were added by hand and that the index of names does not cover: those
// without a name, and those that name no network but are linked to this one, perhaps through others like them.
MATCH (node:NavNode)
WHERE CASE
  WHEN node.network IS NOT NULL THEN node.network = $network AND node.name IS NULL
  ELSE EXISTS {
    MATCH ANY (node) (()-[:LINK]-(other:NavNode WHERE other.network IS NULL))* ()-[:LINK]-(:NavNode {network: $network})
  } END
RETURN collect(elementId(node)) AS ids
