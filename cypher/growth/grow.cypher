// $network, in which every node has its `power` at $radius; $links; $to_shell: true for model B;
// $whole_sphere; $directed: whether each new edge is a link each way;
// $newcomers: maps of `index`, `name`, `step`, and either `draws`, a random number for each link, or the
// `leader` and `targets` of a plan, as indices.
// Adds the newcomers in turn and keeps every power exact. Returns a row for each: its first leader, its
// targets, whether every power was 0, and how many shells were empty.
UNWIND $newcomers AS newcomer
WITH newcomer ORDER BY newcomer.index
// Each pass through CALL sees the writes of the passes before it.
CALL (newcomer) {

  // 1. Choose: the strongest nodes lead, unless there is a plan.
  CALL (newcomer) {
    WITH newcomer WHERE newcomer.targets IS NULL
    MATCH (node:NavNode {network: $network}) WHERE node.index >= 0
    WITH node ORDER BY node.power DESC, node.index LIMIT $links
    RETURN collect(node) AS leaders
  }
  CALL (newcomer, leaders) {
    UNWIND range(0, size(leaders) - 1) AS link
    WITH link, leaders[link] AS leader
    CALL (leader) {
      // Breadth-first search. A ring's neighbours lie in that ring, the one before or the one after.
      // Model A is the case of no steps: its "shell" is the leader itself.
      WITH reduce(search = {inner: [], ring: [leader]},
                  step IN range(1, CASE WHEN $to_shell THEN $radius ELSE 0 END) |
        CASE WHEN isEmpty(search.ring) THEN search ELSE {inner: search.ring, ring: COLLECT {
          UNWIND search.ring AS node
          MATCH (node)-[:LINK]-(next) WHERE NOT next IN search.ring AND NOT next IN search.inner
          RETURN DISTINCT next
        }} END) AS search
      UNWIND search.ring AS node
      WITH node WHERE NOT $to_shell OR $whole_sphere
        OR EXISTS { (node)-[:LINK]-(next) WHERE NOT next IN search.ring AND NOT next IN search.inner }
      WITH node ORDER BY node.index
      RETURN collect(node) AS shell
    }
    WITH link, isEmpty(shell) AS is_empty,
         CASE WHEN isEmpty(shell) THEN leader ELSE shell[newcomer.draws[link] % size(shell)] END AS target
    ORDER BY link
    RETURN collect(DISTINCT target.index) AS chosen, sum(toInteger(is_empty)) AS empty_shells
  }
  CALL (newcomer, chosen) {
    WITH coalesce(newcomer.targets, chosen) AS indices
    UNWIND range(0, size(indices) - 1) AS link
    MATCH (target:NavNode {network: $network, index: indices[link]})
    WITH target ORDER BY link
    RETURN collect(target) AS targets
  }
  WITH newcomer, targets, empty_shells,
       coalesce(newcomer.leader, leaders[0].index) AS first_leader, leaders[0].power = 0 AS powerless

  // 2. Update each node whose ball holds a target. If the newcomer lands just outside the ball, its links to
  // targets inside join the cut; if on the ball's edge, its links to targets outside. Further in it matters
  // only as a shortcut, and then the power is stale.
  CALL (targets) {
    UNWIND targets AS target
    WITH reduce(rings = [[], [target]], step IN range(1, $radius) |
      CASE WHEN isEmpty(rings[-1]) THEN rings ELSE rings + [COLLECT {
        UNWIND rings[-1] AS node
        MATCH (node)-[:LINK]-(next) WHERE NOT next IN rings[-1] AND NOT next IN rings[-2]
        RETURN DISTINCT next
      }] END) AS rings
    UNWIND range(0, size(rings) - 2) AS distance
    UNWIND rings[distance + 1] AS node
    WITH node, count(*) AS inside, min(distance) AS nearest, max(distance) AS farthest
    WITH node, inside, size(targets) - inside AS outside, nearest, farthest
    WITH node, CASE nearest WHEN $radius THEN inside WHEN $radius - 1 THEN outside ELSE 0 END AS gain,
         nearest < $radius - 1 AND (outside > 0 OR farthest > nearest + 2) AS is_stale
    FOREACH (_ IN CASE WHEN gain > 0 THEN [1] END | SET node.power = node.power + gain)
    RETURN collect(CASE WHEN is_stale THEN node END) AS stale
  }

  // 3. Attach.
  MATCH (leader:NavNode {network: $network, index: first_leader})
  CREATE (added:NavNode {
    network: $network, index: newcomer.index, name: newcomer.name, step: newcomer.step, leader: leader.name
  })
  FOREACH (target IN targets | CREATE (added)-[:LINK]->(target))
  FOREACH (target IN CASE WHEN $directed THEN targets END | CREATE (target)-[:LINK]->(added))

  // 4. Count the newcomer's power, and each stale one, afresh.
  WITH first_leader, targets, powerless, empty_shells, stale + added AS centres
  CALL (centres) {
    UNWIND centres AS centre
    WITH centre, reduce(search = {inner: [], ring: [centre]}, step IN range(1, $radius) |
      CASE WHEN isEmpty(search.ring) THEN search ELSE {inner: search.ring, ring: COLLECT {
        UNWIND search.ring AS node
        MATCH (node)-[:LINK]-(next) WHERE NOT next IN search.ring AND NOT next IN search.inner
        RETURN DISTINCT next
      }} END) AS search
    SET centre.power = COUNT {
      UNWIND search.ring AS node
      MATCH (node)-[:LINK]-(next) WHERE NOT next IN search.ring AND NOT next IN search.inner
      RETURN DISTINCT node, next
    }
  }
  RETURN first_leader, [target IN targets | target.index] AS linked, powerless, empty_shells
}
RETURN first_leader, linked, powerless, empty_shells ORDER BY newcomer.index
