// $network, $token: a writer that has left nothing undone. Removes its fences.
MATCH (fence:NavFence {network: $network, token: $token})
DELETE fence
