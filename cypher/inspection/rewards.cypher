// $network; $first, $stop: a range of indices; $top: how many arcs.
// Returns, as columns, the best-rewarded arcs that leave those nodes, and each one's share of its node's reward.
// After directed learning those are the arcs along the arrows. Parallel links count once.
MATCH (entry:NavNetwork {name: $network})
WITH coalesce(entry.learning_directed, false) AS directed
MATCH (node:NavNode {network: $network})-[link:LINK]-(other)
WHERE $first <= node.index < $stop AND other <> node AND (NOT directed OR startNode(link) = node OR link.mutual)
WITH node, other,
     max(toFloatOrNull(CASE startNode(link) WHEN node THEN link.reward_forward ELSE link.reward_backward END)) AS reward
WITH node, sum(reward) AS total, collect([other, reward]) AS arcs
UNWIND arcs AS arc
WITH node, total, arc[0] AS other, coalesce(arc[1], 0.0) AS reward
ORDER BY reward DESC, node.index, other.index LIMIT $top
RETURN collect(node.name) AS sources, collect(other.name) AS targets, collect(reward) AS rewards,
       collect(CASE WHEN total > 0 THEN reward / total ELSE 0.0 END) AS shares
