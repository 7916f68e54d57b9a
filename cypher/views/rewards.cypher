// $network; $top: how many arcs; $arcs: views/arcs of `node`.
// Returns the view of the network's best-rewarded arcs.
MATCH (entry:NavNetwork {name: $network}), (node:NavNode {network: $network}) WHERE node.index >= 0
// The best arcs leave the nodes whose best arc is best, and those are quicker to find.
CALL (entry, node) {
  MATCH (node)-[link:LINK]-()
  RETURN max(CASE WHEN startNode(link) = node THEN link.reward_forward
                  WHEN entry.learning_directed AND link.mutual IS NULL THEN 0 ELSE link.reward_backward END) AS best
}
WITH * WHERE best > 0
WITH * ORDER BY best DESC, node.index LIMIT $top
WITH $arcs AS exits
UNWIND exits[..$top] AS arrow
WITH arrow ORDER BY arrow.reward DESC, arrow.source.index, arrow.target.index LIMIT $top WHERE arrow.reward > 0
WITH collect(arrow) AS arrows
RETURN [] AS roles, arrows
