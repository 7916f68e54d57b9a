// $network: a network's name.
// Returns the positions of the chunks that are still to publish, and whether their order matters.
MATCH (chunk:NavChunk {network: $network}) WHERE chunk.position >= 0
WITH chunk ORDER BY chunk.position
RETURN collect(chunk.position) AS positions, true IN collect(chunk.in_order) AS in_order
