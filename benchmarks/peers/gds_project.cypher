MATCH (source:NavNode {network: $network})-[:LINK]->(target)
RETURN gds.graph.project('peer', source, target, {}, {undirectedRelationshipTypes: ['*']}).nodeCount
