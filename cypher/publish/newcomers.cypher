// $network; $first: the first new node's index; $names, $components, $steps, $leaders: one for each new node.
UNWIND range(0, size($names) - 1) AS i
CREATE (:NavNode {
  network: $network, index: $first + i, name: $names[i], component: $components[i], step: $steps[i], leader: $leaders[i]
})
