// $network; $ids: element ids of nodes that are to be renumbered.
// Frees their indices first, so that no order of renumbering can make two nodes share one.
UNWIND $ids AS id
MATCH (node:NavNode) WHERE elementId(node) = id AND coalesce(node.network, $network) = $network
REMOVE node.index
