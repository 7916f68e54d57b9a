// $network; $first, $stop: a range of indices; $radius.
// Returns those nodes' powers, in order: the number of links that leave the ball of $radius around each.
MATCH (centre:NavNode {network: $network}) WHERE $first <= centre.index < $stop
WITH centre ORDER BY centre.index
// Breadth-first search. A ring's neighbours lie in that ring, the one before or the one after.
WITH reduce(search = {inner: [], ring: [centre]}, step IN range(1, $radius) |
  CASE WHEN isEmpty(search.ring) THEN search ELSE {inner: search.ring, ring: COLLECT {
    UNWIND search.ring AS node
    MATCH (node)-[:LINK]-(next) WHERE NOT next IN search.ring AND NOT next IN search.inner
    RETURN DISTINCT next
  }} END) AS search
WITH search.ring AS ring, [node IN search.ring + search.inner | node] AS inside
RETURN collect(COUNT { UNWIND ring AS node MATCH (node)-[:LINK]-(next) WHERE NOT next IN inside }) AS powers
