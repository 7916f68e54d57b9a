UNWIND $edges AS edge
MERGE (source:Peer {name: edge[0]})
MERGE (target:Peer {name: edge[1]})
MERGE (source)-[:PEER]->(target)
