// $network; $first, $stop: a range of indices; $keys: node properties.
// Returns those nodes' indices, and a column of values for each key, a few nodes to a row.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $stop
WITH collect(node.index) AS indices, collect(node) AS nodes
UNWIND range(0, size(nodes) - 1, 500) AS i
RETURN indices[i..i + 500] AS indices, [key IN $keys | [node IN nodes[i..i + 500] | node[key]]] AS columns
