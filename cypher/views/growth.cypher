// $network: a grown network; $top: how many links.
// Returns a row for each of the first links that newcomers made, and a last row that draws them, with up to
// as many older links between their targets. A newcomer's links point at the nodes that it joined.
MATCH (newcomer:NavNode {network: $network}) WHERE newcomer.index >= 0 AND newcomer.step IS NOT NULL
WITH newcomer ORDER BY newcomer.index LIMIT $top
MATCH path = (newcomer)-[:LINK]->(target)
WITH * ORDER BY newcomer.index, target.index LIMIT $top
WITH collect(newcomer {.step, .name, .leader, target: target.name, power: target.power}) AS rows,
     collect(path) AS added, collect(DISTINCT target) AS targets
WITH rows, added + COLLECT {
  UNWIND targets AS target
  MATCH path = (target)-[:LINK]->(other) WHERE target.step IS NULL AND other IN targets
  RETURN path LIMIT $top
} AS drawing
UNWIND rows + {drawing: drawing} AS row
RETURN row.step AS step, row.name AS newcomer, row.leader AS leader, row.target AS target,
       row.power AS target_power_now, row.drawing AS drawing
