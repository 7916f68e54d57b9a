// $rows: an original node's element id, its $key, its flag and its hotspot rank or null;
// $properties: where to put the last two.
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0] AND node[$key] = row[1]
SET node[$properties[0]] = row[2], node[$properties[1]] = row[3]
