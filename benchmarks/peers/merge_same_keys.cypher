// Nodes have the two unique keys of the stored form. The index costs nothing to work out, and no component is set.
UNWIND $edges AS edge
MERGE (source:Twin {network: $network, name: edge[0]}) ON CREATE SET source.index = toInteger(edge[0])
MERGE (target:Twin {network: $network, name: edge[1]}) ON CREATE SET target.index = toInteger(edge[1])
MERGE (source)-[link:PEER]->(target)
WITH link, edge WHERE edge[2] > 1
SET link.rows = edge[2], link.mutual = true
