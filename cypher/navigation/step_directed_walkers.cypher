// $network, of n nodes; $components: a number for each node, which walkers may not leave;
// $starts: the row where each walker stands: its node's index if it follows the arrows, or that + n if it goes
// against them; $numbers: for each step, a random number for each walker.
// Returns the rows where the walkers stand, at the start and after each step. One that cannot move stays.
MATCH (node:NavNode {network: $network}) WHERE node.index >= 0
UNWIND [true, false] AS outward
WITH node, outward, CASE WHEN outward THEN 0 ELSE size($components) END AS shift
WITH node.index + shift AS row, COLLECT {
  MATCH (node)-[link:LINK]-(other)
  WHERE other <> node AND ((startNode(link) = node) = outward OR link.mutual)
    AND $components[other.index] = $components[node.index]
  RETURN DISTINCT other.index + shift AS next ORDER BY next
} AS options
ORDER BY row
WITH collect(CASE WHEN isEmpty(options) THEN [row] ELSE options END) AS rows
RETURN reduce(steps = [$starts], numbers IN $numbers |
  steps + [standing IN [steps[-1]] | [walker IN range(0, size(standing) - 1) |
    rows[standing[walker]][numbers[walker] % size(rows[standing[walker]])]]]
) AS steps
