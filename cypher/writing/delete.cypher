// $network; $batch: how many links to delete at most.
// Takes a few nodes, deletes their links, and deletes the nodes once no link is left, so that a hub never
// makes a transaction large. Returns how many things were deleted: 0 when the network is gone.
CALL () {
  // The last nodes first: their links were created last, and are the cheapest to take out.
  MATCH (node:NavNode {network: $network}) WHERE node.index >= 0
  RETURN node ORDER BY node.network DESC, node.index DESC LIMIT $batch / 4
  UNION
  // A node added by hand may have no index.
  MATCH (node:NavNode {network: $network}) WHERE node.name IS NOT NULL RETURN node LIMIT 100
}
WITH collect(node) AS nodes
CALL (nodes) {
  UNWIND nodes AS node
  MATCH (node)-[link:LINK]-(:NavNode {network: $network})
  WITH DISTINCT link LIMIT $batch
  DELETE link
  RETURN count(*) AS links
}
WITH links, CASE WHEN links < $batch THEN nodes ELSE [] END AS nodes
// Somebody may have attached a relationship since the commit. It is theirs, so its node stays, disowned.
WITH links, nodes, [node IN nodes WHERE COUNT { (node)--() } = 0] AS bare,
     [node IN nodes WHERE COUNT { (node)--() } > 0] AS held
FOREACH (node IN bare | DELETE node)
FOREACH (node IN held | REMOVE node:NavNode:NavHotspot)
RETURN links + size(nodes) AS done
