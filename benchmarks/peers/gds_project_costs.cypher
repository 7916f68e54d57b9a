MATCH (source:NavNode {network: $network})-[link:LINK]->(target)
RETURN gds.graph.project('peer', source, target, {relationshipProperties: {cost: link[$weight]}}).nodeCount
