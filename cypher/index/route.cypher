// $network, $weight, $directed, $pairs: as in index/cost.
// Returns each pair's cost, and its path as names and as indices; all three are null where there is no path.
MATCH (entry:NavNetwork {name: $network}) WHERE entry.state = 'ready'
UNWIND [i IN range(0, size(entry.index_id) - 1)
        WHERE entry.index_weight[i] = $weight AND entry.index_directed[i] = $directed AND NOT entry.index_stale[i]
        | entry.index_id[i]] AS id
UNWIND $pairs AS pair
MATCH (source:NavNode {network: $network, name: pair[0]}), (target:NavNode {network: $network, name: pair[1]})
MATCH (from:NavLabel {owner: id, index: source.index}), (to:NavLabel {owner: id, index: target.index})
WITH id, pair, from, to, from.out_hubs AS out_hubs, from.out_costs AS out_costs,
     coalesce(to.in_hubs, to.out_hubs) AS in_hubs, coalesce(to.in_costs, to.out_costs) AS in_costs
// Hubs are sorted, so the common ones come in the same order in both labels.
WITH *, [i IN range(0, size(out_hubs) - 1) WHERE out_hubs[i] IN in_hubs] AS outs,
        [i IN range(0, size(in_hubs) - 1) WHERE in_hubs[i] IN out_hubs] AS ins
WITH *, [k IN range(0, size(outs) - 1) | out_costs[outs[k]] + in_costs[ins[k]]] AS costs
WITH *, reduce(best = 0, k IN range(0, size(costs) - 1) | CASE WHEN costs[k] < costs[best] THEN k ELSE best END) AS k
// Both ends climb to that hub. A step is hops left * 2^42 + the next node * 2^16 + the hub's place in its label.
WITH pair, costs[k] AS cost, [end IN [
  {label: from, at: outs[k], steps: 'out_steps'},
  {label: to, at: ins[k], steps: CASE WHEN $directed THEN 'in_steps' ELSE 'out_steps' END}
] | reduce(climb = {labels: [end.label], step: end.label[end.steps][end.at]},
           hop IN range(1, coalesce(end.label[end.steps][end.at] / 4398046511104, 0)) |
  [next IN COLLECT { MATCH (next:NavLabel {owner: id, index: climb.step / 65536 % 67108864}) RETURN next } |
    {labels: climb.labels + next, step: next[end.steps][climb.step % 65536]}][0]
).labels] AS climbs
// Over links that cost nothing, the climbs can meet below the hub.
WITH pair, cost, [label IN climbs[0] | label] AS up, [label IN climbs[1] | label] AS down
WITH *, [i IN range(0, size(up) - 1) WHERE up[i] IN down][0] AS top
WITH pair, cost, up[..top] + reverse(down[..[i IN range(0, size(down) - 1) WHERE down[i] = up[top]][0] + 1]) AS labels
RETURN pair[0] AS source, pair[1] AS target, cost,
       [label IN labels | label.name] AS path, [label IN labels | label.index] AS indices
