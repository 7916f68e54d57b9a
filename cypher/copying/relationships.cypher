// $labels, $types: the relationships to copy; $own_labels: graphnav's, whose nodes are left out.
// Returns each one's ends, as element ids, its type and its properties.
MATCH (source) WHERE any(label IN labels(source) WHERE label IN $labels)
  AND none(label IN labels(source) WHERE label IN $own_labels)
CALL (source) {
  MATCH (source)-[relationship]->(target)
  WHERE type(relationship) IN $types AND any(label IN labels(target) WHERE label IN $labels)
    AND none(label IN labels(target) WHERE label IN $own_labels)
  RETURN relationship, target
}
RETURN elementId(source) AS source, elementId(target) AS target, type(relationship) AS type,
       properties(relationship) AS properties
