UNWIND $pairs AS pair
MATCH (source:NavNode {network: $network, name: pair[0]})
MATCH (target:NavNode {network: $network, name: pair[1]})
CALL apoc.algo.dijkstra(source, target, 'LINK>', $weight) YIELD weight, path
RETURN weight, CASE WHEN $names THEN [node IN nodes(path) | node.name] END
