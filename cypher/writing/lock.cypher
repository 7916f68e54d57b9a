// $network: the network to write to.
// Never committed. The uniqueness constraint makes a second such transaction wait until this one ends.
CREATE (:NavLock {network: $network})
