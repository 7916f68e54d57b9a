// No two networks share a name.
CREATE CONSTRAINT graphnav_network_name IF NOT EXISTS
FOR (entry:NavNetwork) REQUIRE entry.name IS UNIQUE
