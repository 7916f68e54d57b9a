// $network; $climbs: maps of `path`, the indices that a climb can back up through (at first just its start),
// and `seen`, those that it has visited. After directed learning, `outward` is true to follow the arrows and
// false to go against them, and a climb stays in its strong component.
// Makes up to 1,024 moves of each: along the best-rewarded arc to an unseen node, or back from a dead end.
// Returns a row for each: the nodes moved to, and whether it is done.
//
// `reduce` cannot stop early, so two nested ones keep the idle rounds few. `[x IN [value] | …][0]` names a value.
UNWIND $climbs AS given
WITH given.seen AS seen, given.outward AS outward,
     COLLECT { UNWIND given.path AS index MATCH (node:NavNode {network: $network, index: index}) RETURN node } AS path
WITH reduce(outer = {path: path, moves: [], done: path[-1]:NavHotspot}, round IN range(1, 32) |
  CASE WHEN outer.done THEN outer ELSE
    // Copying flattens the lists, which grow slow to search as they are appended to.
    reduce(climb = {path: [x IN outer.path | x], moves: [x IN outer.moves | x], done: false}, move IN range(1, 32) |
      CASE WHEN climb.done THEN climb ELSE
        [here IN [climb.path[-1]] | [next IN [head(COLLECT {
          MATCH (here)-[link:LINK]-(other) WHERE NOT other.index IN climb.moves AND NOT other.index IN seen
            AND (outward IS NULL
                 OR (((startNode(link) = here) = outward OR link.mutual) AND other.nav_strong = here.nav_strong))
          RETURN other
          ORDER BY coalesce(toFloatOrNull(
            CASE startNode(link) WHEN here THEN link.reward_forward ELSE link.reward_backward END), 0.0) DESC, other.index
          LIMIT 1
        })] | CASE
          WHEN next IS NOT NULL
            THEN {path: climb.path + next, moves: climb.moves + next.index, done: next:NavHotspot}
          WHEN size(climb.path) > 1
            THEN {path: climb.path[..-1], moves: climb.moves + climb.path[-2].index, done: false}
          ELSE {path: [], moves: climb.moves, done: true}
        END][0]][0]
      END)
  END) AS climb
RETURN climb.moves AS moves, climb.done AS done
