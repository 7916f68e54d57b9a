CREATE CONSTRAINT IF NOT EXISTS FOR (node:Twin) REQUIRE (node.network, node.index) IS UNIQUE
