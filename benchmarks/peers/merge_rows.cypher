// The file's rows as they come. A repeat finds its link and leaves no trace.
UNWIND $edges AS edge
MERGE (source:Peer {name: edge[0]})
MERGE (target:Peer {name: edge[1]})
MERGE (source)-[:PEER]->(target)
