// $network; $key: a link property.
// Returns whether any link has it.
RETURN EXISTS {
  MATCH (node:NavNode {network: $network})-[link:LINK]->() WHERE node.index >= 0 AND link[$key] IS NOT NULL
} AS found
