// $network; $rows: for each new link, the indices of its source and its target, and its properties.
UNWIND $rows AS row
MATCH (source:NavNode {network: $network, index: row[0]})
MATCH (target:NavNode {network: $network, index: row[1]})
CREATE (source)-[link:LINK]->(target)
SET link += row[2]
