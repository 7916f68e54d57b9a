// $network; $kept: the ids of the indexes that its entry names; $batch: a number of plain links.
// Deletes some labels of another index, or that index once it has none. Returns how many nodes were deleted.
MATCH (index:NavIndex {network: $network}) WHERE NOT index.id IN $kept
WITH index LIMIT 1
WITH index, COLLECT {
  MATCH (label:NavLabel {owner: index.id}) WHERE label.index >= 0 RETURN label LIMIT $batch / 20
} AS labels
UNWIND CASE WHEN isEmpty(labels) THEN [index] ELSE labels END AS node
DELETE node
RETURN count(*) AS done
