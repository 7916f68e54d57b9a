// $network; $rows: for each node, its index and the properties to set. Null removes one.
UNWIND $rows AS row
MATCH (node:NavNode {network: $network, index: row[0]})
SET node += row[1]
