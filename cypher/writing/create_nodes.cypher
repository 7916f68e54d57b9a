// $network; $first: the first node's index; $names, $components: one value a node;
// $columns: a map from each other property to its values, null where it is not set.
// Returns the new nodes' element ids, in order.
UNWIND range(0, size($names) - 1) AS i
CREATE (node:NavNode {network: $network, index: $first + i, name: $names[i], component: $components[i]})
FOREACH (key IN keys($columns) | SET node[key] = $columns[key][i])
RETURN collect(elementId(node)) AS ids
