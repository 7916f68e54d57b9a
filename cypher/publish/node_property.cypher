// $network; $key: a property; $values: its value on the nodes from index $first on.
MATCH (node:NavNode {network: $network}) WHERE $first <= node.index < $first + size($values)
SET node[$key] = $values[node.index - $first]
