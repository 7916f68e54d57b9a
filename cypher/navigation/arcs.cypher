// $network; $indices: nodes; $outward: as in navigation/climb.
// Returns each with the arcs that a climb may take, best rewarded first: the neighbour's index and name, and the reward.
UNWIND $indices AS index
MATCH (node:NavNode {network: $network, index: index})
RETURN index, COLLECT {
  MATCH (node)-[link:LINK]-(other)
  WHERE other <> node AND ($outward IS NULL
    OR (((startNode(link) = node) = $outward OR link.mutual) AND other.nav_strong = node.nav_strong))
  WITH other, max(coalesce(toFloatOrNull(
    CASE startNode(link) WHEN node THEN link.reward_forward ELSE link.reward_backward END), 0.0)) AS reward
  ORDER BY reward DESC, other.index
  RETURN [other.index, other.name, reward]
} AS arcs
