// $network; $position: the chunk's place among the others; $in_order: whether that order matters;
// $query: a file in publish/; $payload: that query's parameters, as MessagePack.
CREATE (:NavChunk {
  network: $network, position: $position, in_order: $in_order, query: $query, payload: $payload
})
