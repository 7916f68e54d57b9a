// $network; $starts: where each walker stands; $numbers: for each step, a random number for each walker.
// Returns where the walkers stand, at the start and after each step.
// Neighbours are read as they are needed, which suits a few steps in a large network.
RETURN reduce(steps = [$starts], numbers IN $numbers |
  steps + [standing IN [steps[-1]] | [walker IN range(0, size(standing) - 1) |
    [options IN [COLLECT {
      MATCH (:NavNode {network: $network, index: standing[walker]})-[:LINK]-(other)
      WHERE other.index <> standing[walker]
      RETURN DISTINCT other.index AS index ORDER BY index
    }] | options[numbers[walker] % size(options)]][0]]]
) AS steps
