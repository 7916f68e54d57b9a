// $network; $stretches: the parts of a route to draw, each as the indices of its nodes.
// Returns a row for each hop, with its reward, its percentage of the reward that leaves its source and the
// reward of the way back, and a last row that draws them.
UNWIND $stretches AS stretch
UNWIND range(0, size(stretch) - 1) AS hop
MATCH (source:NavNode {network: $network, index: stretch[hop]})
OPTIONAL MATCH (source)-[link:LINK]-(target {index: stretch[hop + 1]})
WITH *, CASE startNode(link) WHEN source THEN link.reward_forward ELSE link.reward_backward END AS reward,
  reduce(total = 0, out IN [(source)-[out:LINK]-() | out] |
    total + CASE startNode(out) WHEN source THEN out.reward_forward ELSE out.reward_backward END) AS total
WITH collect([source, link]) AS drawing, collect(target {.name, source: source.name, reward: reward,
  share: CASE WHEN total > 0 THEN reward / total END, back: link.reward - reward}) AS rows
UNWIND rows + {drawing: drawing} AS row
RETURN row.source AS source, row.name AS target, round(row.reward, 2) AS reward,
       round(100 * row.share, 1) AS share_percent, round(row.back, 2) AS reward_back, row.drawing AS drawing
