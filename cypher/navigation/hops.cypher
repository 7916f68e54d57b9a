// $network; $indices: the nodes of a path.
// Returns their names, and for each hop that a link really makes, whether it runs against a lone direction.
UNWIND $indices AS index
MATCH (node:NavNode {network: $network, index: index})
WITH collect(node) AS nodes, collect(node.name) AS names
CALL (nodes) {
  UNWIND range(1, size(nodes) - 1) AS hop
  WITH nodes[hop - 1] AS here, nodes[hop] AS there
  // One value a hop at most, or a repeated link would make up for a missing one.
  RETURN collect(head(COLLECT {
    MATCH (here)-[link:LINK]-(there) RETURN startNode(link) = there AND link.mutual IS NULL
  })) AS against
}
RETURN names, against
