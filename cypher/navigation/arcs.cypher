// $network; $indices: nodes.
// Returns each with its arcs, best rewarded first: the neighbour's index and name, and the reward.
UNWIND $indices AS index
MATCH (node:NavNode {network: $network, index: index})
RETURN index, COLLECT {
  MATCH (node)-[link:LINK]-(other)
  WITH other, CASE startNode(link) WHEN node THEN link.reward_forward ELSE link.reward_backward END AS reward
  ORDER BY reward DESC, other.index
  RETURN [other.index, other.name, reward]
} AS arcs
