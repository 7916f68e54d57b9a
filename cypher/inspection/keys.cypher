// $network; $first, $stop: a range of indices.
// Returns the properties that those nodes have, without the packed ones that navigation keeps.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
UNWIND keys(node) AS key
WITH DISTINCT key WHERE NOT key IN ['nav_route', 'nav_lookup', 'nav_trees']
RETURN collect(key) AS keys
