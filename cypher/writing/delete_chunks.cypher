// $network: a network's name.
// Deletes a few chunks that were never committed, and returns how many.
MATCH (chunk:NavChunk {network: $network}) WHERE chunk.position >= 0
WITH chunk LIMIT 4
DELETE chunk
RETURN count(*) AS deleted
