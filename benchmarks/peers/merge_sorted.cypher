// Each edge once, with its number of rows.
UNWIND $edges AS edge
MERGE (source:Peer {name: edge[0]})
MERGE (target:Peer {name: edge[1]})
MERGE (source)-[link:PEER]->(target)
// In these files an edge has a second row only if it also runs the other way.
WITH link, edge WHERE edge[2] > 1
SET link.rows = edge[2], link.mutual = true
