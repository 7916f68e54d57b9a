// Returns whether the database holds as many nodes and links as the catalogue says.
// Neo4j keeps these totals, so the size of the networks does not matter.
CALL () { MATCH (entry:NavNetwork) RETURN sum(entry.nodes) AS nodes, sum(entry.edges) AS edges }
CALL () { MATCH (node:NavNode) RETURN count(node) AS present }
CALL () { MATCH (:NavNode)-[link:LINK]->() RETURN count(link) AS leaving }
CALL () { MATCH ()-[link:LINK]->(:NavNode) RETURN count(link) AS arriving }
RETURN nodes = present AND edges = leaving AND edges = arriving AS agree
