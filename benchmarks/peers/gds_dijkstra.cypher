UNWIND $pairs AS pair
MATCH (source:NavNode {network: $network, name: pair[0]})
MATCH (target:NavNode {network: $network, name: pair[1]})
CALL gds.shortestPath.dijkstra.stream('peer', {sourceNode: source, targetNode: target}) YIELD nodeIds
RETURN collect([node IN gds.util.asNodes(nodeIds) | node.name])
