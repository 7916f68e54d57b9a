// $network; $index: a node; $top: how many arcs.
// Returns a row for each of its best-rewarded arcs, with its percentage of the reward that leaves the node and
// the reward of the way back, and a last row that draws them.
MATCH (node:NavNode {network: $network, index: $index})
OPTIONAL MATCH (node)-[link:LINK]-(target)
WITH *, CASE startNode(link) WHEN node THEN link.reward_forward ELSE link.reward_backward END AS reward
ORDER BY reward DESC, target.index
WITH node, sum(reward) AS total, collect([link, target])[..$top] AS drawing,
     collect(target {.name, reward: reward, back: link.reward - reward})[..$top] AS rows
UNWIND rows + {drawing: [node, drawing]} AS row
RETURN row.name AS target, round(row.reward, 2) AS reward,
       CASE WHEN total > 0 THEN round(100 * row.reward / total, 1) END AS share_percent,
       round(row.back, 2) AS reward_back, row.drawing AS drawing
