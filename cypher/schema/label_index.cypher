// A route index has one label for each node.
CREATE CONSTRAINT graphnav_label_index IF NOT EXISTS
FOR (label:NavLabel) REQUIRE (label.owner, label.index) IS UNIQUE
