// $network; $centre: a node's index; $radius.
// Returns a list of the nodes within $radius links of the centre: for each its distance, index and name, and
// how many of its neighbours lie outside this ball. Direction is ignored.
MATCH (centre:NavNode {network: $network, index: $centre})
// Breadth-first search. A ring's neighbours lie in that ring, the one before or the one after.
WITH reduce(rings = [[], [centre]], step IN range(1, $radius) |
  CASE WHEN isEmpty(rings[-1]) THEN rings ELSE rings + [COLLECT {
    WITH rings[-1] AS ring, rings[-2] AS inner
    UNWIND ring AS node
    MATCH (node)-[:LINK]-(next) WHERE NOT next IN ring AND NOT next IN inner
    RETURN DISTINCT next
  }] END) AS rings
WITH rings, rings[-1] AS last_ring, rings[-2] AS inner
UNWIND range(0, size(rings) - 2) AS distance
UNWIND rings[distance + 1] AS node
WITH node, distance, CASE WHEN distance < $radius THEN 0 ELSE COUNT {
  MATCH (node)-[:LINK]-(next) WHERE NOT next IN last_ring AND NOT next IN inner RETURN DISTINCT next
} END AS leaving
// Unsorted, because ORDER BY would count the rings' memory again for every node, and run out.
RETURN collect([distance, node.index, node.name, leaving]) AS members
