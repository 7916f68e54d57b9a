// $network; $first, $stop: a range of indices; $keys: node properties; $per_record: how many nodes go in one row.
// Returns those nodes' indices, and a column of values for each key.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
WITH collect(node.index) AS indices, collect(node) AS nodes
UNWIND range(0, size(nodes) - 1, $per_record) AS i
RETURN indices[i..i + $per_record] AS indices, [key IN $keys | [node IN nodes[i..i + $per_record] | node[key]]] AS columns
