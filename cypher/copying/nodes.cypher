// $labels: the nodes to copy have one of these; $own_labels: graphnav's, whose nodes are left out.
// Returns each node's element id, labels and properties.
MATCH (node) WHERE any(label IN labels(node) WHERE label IN $labels)
  AND none(label IN labels(node) WHERE label IN $own_labels)
RETURN elementId(node) AS id, labels(node) AS labels, properties(node) AS properties
