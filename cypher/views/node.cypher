// $network; $name: a node; $top: how many arcs; $arcs: views/arcs of `node`.
// Returns the view of its best-rewarded arcs.
MATCH (entry:NavNetwork {name: $network}), (node:NavNode {network: $network, name: $name})
WITH node, $arcs AS exits
RETURN [[node, 'Start']] AS roles, exits[..$top] AS arrows
