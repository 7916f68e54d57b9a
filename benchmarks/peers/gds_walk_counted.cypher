// The walks are counted in the server, which spares GDS from sending them.
CALL gds.randomWalk.stream('peer', {walkLength: $length, walksPerNode: 1, concurrency: 2})
YIELD nodeIds
RETURN sum(size(nodeIds))
