// $network; $id: an index that is about to be stored.
// Lets index/delete find its labels, whether or not the entry ever names it.
CREATE (:NavIndex {network: $network, id: $id})
