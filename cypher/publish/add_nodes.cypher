// $network; $rows: the properties of each new node.
UNWIND $rows AS row
CREATE (node:NavNode {network: $network})
SET node += row
