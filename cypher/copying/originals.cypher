// $labels, $key: the nodes that a network was copied from; $own_labels: graphnav's; $properties: those to be set.
// Returns each one's element id and key, which of $labels it has, and whether it has any of those properties already.
MATCH (node) WHERE any(label IN labels(node) WHERE label IN $labels)
  AND none(label IN labels(node) WHERE label IN $own_labels) AND node[$key] IS NOT NULL
RETURN elementId(node) AS id, node[$key] AS key, [label IN labels(node) WHERE label IN $labels] AS labels,
       any(property IN $properties WHERE node[property] IS NOT NULL) AS taken
