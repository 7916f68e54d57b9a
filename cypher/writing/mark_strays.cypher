// $network, which is about to be deleted; $ids: its nodes from network/strays.
// Gives them what writing/delete needs to find them.
UNWIND $ids AS id
MATCH (node:NavNode) WHERE elementId(node) = id AND coalesce(node.network, $network) = $network
REMOVE node.index
SET node.name = randomUUID()
SET node.network = $network
