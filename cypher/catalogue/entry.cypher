// $network: a network's name.
// Returns its catalogue entry or null, and whether a writer's fences stand.
OPTIONAL MATCH (entry:NavNetwork {name: $network})
RETURN properties(entry) AS entry, EXISTS { (:NavFence {network: $network}) } AS unfinished
