// $network; $top: how many arcs.
// Returns a row for each of the best-rewarded arcs, with its percentage of the reward that leaves its source,
// and a last row that draws them.
MATCH (node:NavNode {network: $network})-[link:LINK]->(other) WHERE node.index >= 0
// The best arcs lie on the links whose better arc is best, and those are quicker to find.
WITH node, link, other, link.reward_forward AS forward, link.reward_backward AS backward
ORDER BY CASE WHEN forward > backward THEN forward ELSE backward END DESC LIMIT $top
UNWIND [[node, other, forward], [other, node, backward]] AS arc
WITH link, arc[0] AS source, arc[1] AS target, arc[2] AS reward WHERE reward > 0
WITH * ORDER BY reward DESC, source.index, target.index LIMIT $top
WITH *, reduce(total = 0, out IN [(source)-[out:LINK]-() | out] |
  total + CASE startNode(out) WHEN source THEN out.reward_forward ELSE out.reward_backward END) AS total
WITH collect({source: source.name, target: target.name, reward: reward, share: reward / total}) AS rows,
     collect([source, link, target]) AS drawing
UNWIND rows + {drawing: drawing} AS row
RETURN row.source AS source, row.target AS target, round(row.reward, 2) AS reward,
       round(100 * row.share, 1) AS share_percent, row.drawing AS drawing
