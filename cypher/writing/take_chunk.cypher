// $network, $position: a staged chunk.
// Deletes it and returns its contents. The same transaction applies them, so each is applied once.
MATCH (chunk:NavChunk {network: $network, position: $position})
WITH chunk, chunk.query AS query, chunk.payload AS payload
DELETE chunk
RETURN query, payload
