// $network: a network's name.
// Returns, for each query, the positions of its chunks that are still to publish; and whether their order matters.
MATCH (chunk:NavChunk {network: $network}) WHERE chunk.position >= 0
WITH chunk ORDER BY chunk.position
WITH chunk.query AS query, collect(chunk.position) AS positions, true IN collect(chunk.in_order) AS in_order
RETURN collect(positions) AS queues, true IN collect(in_order) AS in_order
