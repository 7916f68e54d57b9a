// $staged: the name that new nodes were staged under; $network: their real one; $batch: how many to move.
// Returns how many were moved.
MATCH (node:NavNode {network: $staged}) WHERE node.index >= 0
WITH node LIMIT $batch
SET node.network = $network
RETURN count(*) AS done
