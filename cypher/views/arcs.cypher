// $node: a node; $entry: its network's catalogue entry.
// Returns the arcs out of it, best rewarded first, as arrows for views/drawing. Parallel links make one arc.
WITH $node AS a
MATCH (a)-[r:LINK]-(b) WHERE a <> b AND (startNode(r) = a OR r.mutual OR NOT coalesce($entry.learning_directed, false))
WITH a, b, max(CASE startNode(r) WHEN a THEN r.reward_forward ELSE r.reward_backward END) AS reward
// A missing reward is 0, unless the network has not been learned.
WITH a, b, coalesce(reward, a.flag * 0.0) AS reward ORDER BY reward DESC, b.index
WITH sum(reward) AS total, collect({source: a, target: b, reward: reward}) AS arcs
UNWIND arcs AS arc
RETURN arc {.*, share: CASE WHEN total > 0 THEN arc.reward / total ELSE arc.reward END,
  kind: CASE WHEN arc = arcs[0] AND total > 0 THEN 'BEST_EXIT' ELSE 'EXIT' END}
