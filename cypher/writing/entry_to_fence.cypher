// $network: the network to drop, in a database that can take no more nodes. The caller holds its lock.
// The commit point of that drop: the entry becomes the fence that deleting needs.
// Returns no row if the network is gone or has a write to repair.
MATCH (entry:NavNetwork {name: $network}) WHERE NOT EXISTS { (:NavFence {network: $network}) }
REMOVE entry:NavNetwork
SET entry:NavFence, entry = {network: $network, session: 0}
RETURN entry.network AS network
