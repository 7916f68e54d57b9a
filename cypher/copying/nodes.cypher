// $label: the nodes to copy; $own_labels: graphnav's, whose nodes are left out.
// Returns each node's element id and properties.
MATCH (node) WHERE $label IN labels(node) AND none(label IN labels(node) WHERE label IN $own_labels)
RETURN elementId(node) AS id, properties(node) AS properties
