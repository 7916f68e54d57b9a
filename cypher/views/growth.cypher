// $network: a grown network; $top: how many links.
// Returns the view of the first links that newcomers made, and of the leaders that they picked.
MATCH (entry:NavNetwork {name: $network})
MATCH (newcomer:NavNode {network: $network}) WHERE newcomer.index >= 0 AND newcomer.step IS NOT NULL
WITH * ORDER BY newcomer.index LIMIT $top
MATCH (newcomer)-[:LINK]->(target) WHERE target.index < newcomer.index
WITH DISTINCT entry, newcomer, target ORDER BY newcomer.index, target.index LIMIT $top
OPTIONAL MATCH (leader:NavNode {network: $network, name: newcomer.leader})
// Only a newcomer's first leader is stored, but in model A it links to nothing but leaders.
UNWIND [[target, CASE WHEN target = leader OR entry.growth_model = 'a' THEN 'JOINED_LEADER' ELSE 'JOINED' END]]
  + CASE WHEN leader IS NULL OR EXISTS { (newcomer)-[:LINK]->(leader) } THEN [] ELSE [[leader, 'PICKED']] END AS choice
WITH DISTINCT newcomer, choice[0] AS chosen, choice[1] AS kind ORDER BY newcomer.index, kind, chosen.index
WITH collect({
  step: newcomer.step, source: newcomer, target: chosen, power_now: chosen.power, kind: kind,
  caption: CASE kind WHEN 'PICKED' THEN 'its leader' ELSE 'step ' + newcomer.step END
}) AS arrows
RETURN arrows, [arrow IN arrows | [arrow.source, 'Newcomer']]
  + [arrow IN arrows | [arrow.target, CASE WHEN arrow.target.step IS NULL THEN 'Initial' ELSE 'Newcomer' END]]
  + [arrow IN arrows WHERE arrow.kind <> 'JOINED' | [arrow.target, 'Leader']] AS roles
