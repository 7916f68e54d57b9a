// $network; $starts: where each walker stands; $numbers: for each step, a random number below 2^31 for each walker.
// To halve what is sent, one row can serve two steps, as 2^62 + first * 2^31 + second.
// Returns where the walkers stand, at the start and after each step.
// Every node's sorted neighbours are collected once, so that a step is only a few list look-ups.
MATCH (node:NavNode {network: $network}) WHERE node.index >= 0
WITH node ORDER BY node.index
WITH collect(node) AS nodes
CALL (nodes) {
  // Each node in turn hands its index to its neighbours, whose lists so come out sorted.
  UNWIND range(0, size(nodes) - 1) AS index
  WITH index, nodes[index] AS other
  UNWIND COLLECT { MATCH (other)-[:LINK]-(node) WHERE node <> other RETURN DISTINCT node } AS node
  RETURN node, index
  UNION ALL
  UNWIND nodes AS node
  RETURN node, null AS index // A node without links gets an empty list.
}
WITH node, collect(index) AS others
WITH others ORDER BY node.index
WITH collect(others) AS collected
// A list that a comprehension makes is the quickest to look into.
WITH [others IN collected | [other IN others | other]] AS neighbours,
     [others IN collected | size(others)] AS degree,
     [walker IN range(0, size($starts) - 1) | walker] AS walkers
RETURN reduce(earlier = [$starts], numbers IN $numbers |
  reduce(steps = earlier, shift IN CASE numbers[0] / 0x4000000000000000 WHEN 0 THEN [1] ELSE [0x80000000, 1] END |
    steps + [standing IN [steps[-1]] | [walker IN walkers |
      neighbours[standing[walker]][numbers[walker] / shift % 0x80000000 % degree[standing[walker]]]]])
) AS steps
