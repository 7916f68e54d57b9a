// $network; $batch: how many links to delete at most; $room: the most that the deleted things' sizes may add up to.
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
  RETURN collect(link) AS links
}
// Stop once the room is used up. Sizes are measured here, since what is deleted has no entry that records them.
WITH links, nodes, reduce(
  taken = [0, 0], item IN links + CASE WHEN size(links) < $batch THEN nodes ELSE [] END |
  CASE WHEN taken[1] >= $room THEN taken ELSE [taken[0] + 1, reduce(total = taken[1], key IN keys(item) |
    total + 0.5 + CASE
      // These are small, and reading them would take longer than deleting.
      WHEN key STARTS WITH 'reward' OR key IN ['nav_route', 'nav_descent', 'nav_trees'] THEN 0
      WHEN item[key] IS :: STRING | LIST<ANY> THEN size(item[key]) / 100
      ELSE 0
    END)] END
)[0] AS done
FOREACH (link IN links[..done] | DELETE link)
WITH done, CASE WHEN done > size(links) THEN nodes[..done - size(links)] ELSE [] END AS nodes
// Somebody may have attached a relationship since the commit. It is theirs, so its node stays, disowned.
WITH done, [node IN nodes WHERE COUNT { (node)--() } = 0] AS bare,
     [node IN nodes WHERE COUNT { (node)--() } > 0] AS held
FOREACH (node IN bare | DELETE node)
FOREACH (node IN held | REMOVE node:NavNode:NavHotspot)
RETURN done
