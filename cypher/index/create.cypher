// $network; $id: an index; $first: a node's index; $columns: a map from each property of a label to its values,
// for the nodes from there on.
UNWIND range(0, size($columns.name) - 1) AS i
CREATE (label:NavLabel {network: $network, owner: $id, index: $first + i})
FOREACH (key IN keys($columns) | SET label[key] = $columns[key][i])
