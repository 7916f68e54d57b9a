// No two nodes of a network share a name.
CREATE CONSTRAINT graphnav_node_name IF NOT EXISTS
FOR (node:NavNode) REQUIRE (node.network, node.name) IS UNIQUE
