// $network; $name: a name that no node has.
// Returns names that may have been meant: those that share the most pairs of letters with it.
WITH toLower($name) AS wanted
WITH wanted, [i IN range(0, size(wanted) - 1) WHERE i < 24 | substring(wanted, i, 2)] AS pieces
MATCH (node:NavNode {network: $network}) WHERE node.name IS NOT NULL
WITH wanted, pieces, toString(node.name) AS name LIMIT 500000
WITH wanted, pieces, name, toLower(name) AS folded
ORDER BY size([piece IN pieces WHERE folded CONTAINS piece]) DESC, abs(size(name) - size(wanted)), name
LIMIT 500
RETURN collect(name) AS names
