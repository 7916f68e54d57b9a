// $network; $starts: where each walker stands; $numbers: for each step, a random number for each walker.
// Returns where the walkers stand, at the start and after each step.
// Every node's sorted neighbours are collected once, so that a step is only a few list look-ups.
MATCH (node:NavNode {network: $network}) WHERE node.index >= 0
WITH node ORDER BY node.index
WITH collect(COLLECT { MATCH (node)-[:LINK]-(other) RETURN other.index AS index ORDER BY index }) AS neighbours
WITH neighbours, [others IN neighbours | size(others)] AS degree, range(0, size($starts) - 1) AS walkers
RETURN reduce(steps = [$starts], numbers IN $numbers |
  steps + [standing IN [steps[-1]] |
    [walker IN walkers | neighbours[standing[walker]][numbers[walker] % degree[standing[walker]]]]]
) AS steps
