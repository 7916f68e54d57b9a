// $label, $type: the relationships to copy; $own_labels: graphnav's, whose nodes are left out.
// Returns each one's ends, as element ids, and its properties.
MATCH (source) WHERE $label IN labels(source) AND none(label IN labels(source) WHERE label IN $own_labels)
CALL (source) {
  MATCH (source)-[relationship]->(target)
  WHERE type(relationship) = $type AND $label IN labels(target)
    AND none(label IN labels(target) WHERE label IN $own_labels)
  RETURN relationship, target
}
RETURN elementId(source) AS source, elementId(target) AS target, properties(relationship) AS properties
