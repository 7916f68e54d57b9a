// $ids: element ids of nodes; $sources, $targets: each edge's ends, as positions in $ids;
// $columns: a map from each edge property to its values, null where it is not set.
// Returns how many links were created.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
WITH collect(node) AS nodes
UNWIND range(0, size($sources) - 1) AS i
WITH i, nodes[$sources[i]] AS source, nodes[$targets[i]] AS target
CREATE (source)-[link:LINK]->(target)
FOREACH (key IN keys($columns) | SET link[key] = $columns[key][i])
RETURN count(*) AS created
