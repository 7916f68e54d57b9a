// $network: the network to drop. The commit point of a drop.
MATCH (entry:NavNetwork {name: $network})
DELETE entry
