// Each step expands and sorts the neighbours, as a walk must if it is to be repeatable.
MATCH (start:NavNode {network: $network}) WHERE 0 <= start.index < $walkers
RETURN collect(reduce(here = start, step IN range(1, $steps) |
  [options IN [COLLECT { MATCH (here)-[:LINK]-(next) RETURN next ORDER BY next.index }] |
    options[toInteger(rand() * size(options))]][0]).index)
