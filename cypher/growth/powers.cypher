// $network; $first, $stop: a range of indices; $radius.
// Returns those nodes' powers, in order: the number of edges that leave the ball of $radius around each.
// Parallel links count as one edge, and direction is ignored.
MATCH (centre:NavNode {network: $network}) WHERE $first <= centre.index < $stop
// Breadth-first search. A ring's neighbours lie in that ring, the one before or the one after.
WITH centre, reduce(search = {inner: [], ring: [centre]}, step IN range(1, $radius) |
  CASE WHEN isEmpty(search.ring) THEN search ELSE {inner: search.ring, ring: COLLECT {
    UNWIND search.ring AS node
    MATCH (node)-[:LINK]-(next) WHERE NOT next IN search.ring AND NOT next IN search.inner
    RETURN DISTINCT next
  }} END) AS search
WITH centre, search.ring AS ring, [node IN search.ring + search.inner | node] AS inside
WITH centre.index AS index, COUNT {
  UNWIND ring AS node
  MATCH (node)-[:LINK]-(next) WHERE NOT next IN inside
  RETURN DISTINCT node, next
} AS power
ORDER BY index
RETURN collect(power) AS powers
