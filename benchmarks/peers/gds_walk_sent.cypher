// The walks reach Python, as they must for anything to be learned from them, in a few large records.
CALL gds.randomWalk.stream('peer', {walkLength: $length, walksPerNode: 1, concurrency: 2})
YIELD nodeIds
RETURN nodeIds[0] % 16 AS part, collect(nodeIds)
