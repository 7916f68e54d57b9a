// Staged chunks are found by their position.
CREATE CONSTRAINT graphnav_chunk_position IF NOT EXISTS
FOR (chunk:NavChunk) REQUIRE (chunk.network, chunk.position) IS UNIQUE
