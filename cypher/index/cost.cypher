// $network; $weight, $directed: which of its indexes; $pairs: lists of a source's and a target's name.
// Returns each pair's cost as of the last `index`, or null where there is no path. It returns no row for an unknown
// name, or if that index is missing or marked stale, or while a write is being published.
MATCH (entry:NavNetwork {name: $network}) WHERE entry.state = 'ready'
UNWIND [i IN range(0, size(entry.index_id) - 1)
        WHERE entry.index_weight[i] = $weight AND entry.index_directed[i] = $directed AND NOT entry.index_stale[i]
        | entry.index_id[i]] AS id
UNWIND $pairs AS pair
MATCH (source:NavNode {network: $network, name: pair[0]}), (target:NavNode {network: $network, name: pair[1]})
MATCH (from:NavLabel {owner: id, index: source.index}), (to:NavLabel {owner: id, index: target.index})
WITH pair, from.out_hubs AS out_hubs, from.out_costs AS out_costs,
     coalesce(to.in_hubs, to.out_hubs) AS in_hubs, coalesce(to.in_costs, to.out_costs) AS in_costs
// Hubs are sorted, so the common ones come in the same order in both labels.
WITH *, [i IN range(0, size(out_hubs) - 1) WHERE out_hubs[i] IN in_hubs] AS outs,
        [i IN range(0, size(in_hubs) - 1) WHERE in_hubs[i] IN out_hubs] AS ins
RETURN pair[0] AS source, pair[1] AS target, reduce(best = null, k IN range(0, size(outs) - 1) |
  CASE WHEN best <= out_costs[outs[k]] + in_costs[ins[k]] THEN best ELSE out_costs[outs[k]] + in_costs[ins[k]] END
) AS cost
