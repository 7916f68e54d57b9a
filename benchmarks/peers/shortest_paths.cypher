UNWIND $pairs AS pair
MATCH (source:NavNode {network: $network, name: pair[0]})
MATCH (target:NavNode {network: $network, name: pair[1]})
MATCH path = shortestPath((source)-[:LINK*]-(target))
RETURN collect([node IN nodes(path) | node.name])
