// $network: a network's name.
// Returns how many nodes are neither named nodes of this network, staged or not, nor counted in the entry of another.
// Neo4j keeps a count for each label, so this reads no node of any other network.
CALL () { MATCH (node:NavNode) RETURN count(node) AS stored }
CALL () { MATCH (entry:NavNetwork) WHERE entry.name <> $network RETURN sum(toIntegerOrNull(entry.nodes)) AS others }
CALL () {
  UNWIND [$network, $network + '\tstaged'] AS network
  MATCH (node:NavNode {network: network}) WHERE node.name IS NOT NULL
  RETURN count(*) AS own
}
RETURN stored - others - own AS nodes
