// $network; $first, $stop: a range of indices; $radius.
// Returns those nodes' powers, in order. The whole network is collected into lists first, which are several
// times faster to search than the stored links.
MATCH (node:NavNode {network: $network}) WHERE node.index >= 0
WITH node, COLLECT { MATCH (node)-[:LINK]-(other) WHERE other <> node RETURN DISTINCT other.index } AS others
ORDER BY node.index
WITH collect(others) AS neighbours
WITH neighbours, [others IN neighbours | size(others)] AS degree
// Each edge once, listed at its end of lower degree, so that hubs have short lists.
WITH neighbours, degree, [node IN range(0, size(degree) - 1) |
  [other IN neighbours[node]
   WHERE degree[other] > degree[node] OR (degree[other] = degree[node] AND other > node)]
] AS upward

UNWIND range($first, $stop - 1) AS centre
// Each step adds the neighbours of the nodes that the step before added.
WITH centre, degree, upward, reduce(search = {inner: [], ball: [centre]}, step IN range(1, $radius) | {
  inner: search.ball,
  ball: COLLECT {
    UNWIND [search.ball] + [node IN search.ball WHERE NOT node IN search.inner | neighbours[node]] AS nodes
    UNWIND nodes AS node
    RETURN DISTINCT node
  }
}).ball AS ball
// The degrees in a ball count each edge inside it twice, and each edge that leaves it once.
WITH centre,
  reduce(cut = 0, node IN ball | cut + degree[node] - 2 * size([other IN upward[node] WHERE other IN ball])) AS power
WITH power ORDER BY centre
RETURN collect(power) AS powers
