// $network, $token, $lane: the writer and its session.
// The first statement of every write transaction. Locks the fence; returns no row if it has been replaced.
MATCH (fence:NavFence {network: $network, token: $token, lane: $lane})
SET fence.used = timestamp()
RETURN fence.lane AS lane
