// No two nodes of a network share an index.
CREATE CONSTRAINT graphnav_node_index IF NOT EXISTS
FOR (node:NavNode) REQUIRE (node.network, node.index) IS UNIQUE
