UNWIND $pairs AS pair
MATCH (source:NavNode {network: $network, name: pair[0]})
MATCH (target:NavNode {network: $network, name: pair[1]})
CALL gds.shortestPath.dijkstra.stream('peer', {sourceNode: source, targetNode: target, relationshipWeightProperty: 'cost'})
YIELD totalCost, nodeIds
RETURN totalCost, CASE WHEN $names THEN [node IN gds.util.asNodes(nodeIds) | node.name] END
