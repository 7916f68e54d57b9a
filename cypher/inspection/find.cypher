// $network; $text: what to look for, in any letter case; $whole: whether a value must be all of it;
// $keys: the properties to search, or null for all but $unsearched; $top: how many nodes.
// Returns the properties of the nodes that match: whole matches first, then the best connected.
MATCH (node:NavNode {network: $network}) WHERE node.index >= 0
WITH node, toLower($text) AS wanted,
     [key IN coalesce($keys, [key IN keys(node) WHERE NOT key IN $unsearched])
       | toLower(toStringOrNull(node[key]))] AS values
WITH node, coalesce(wanted IN values, false) AS whole, any(value IN values WHERE value CONTAINS wanted) AS part
WHERE whole OR (part AND NOT $whole)
RETURN node {.*, nav_route: null, nav_descent: null, nav_strong: null, nav_lookup: null, nav_trees: null} AS properties
ORDER BY whole DESC, COUNT { (node)-[:LINK]-() } DESC, node.index LIMIT $top
