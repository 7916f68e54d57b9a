// $network, $token, $session: the writer and its session.
// The first statement of every write transaction. Locks the fence; returns no row if it has been taken over.
CALL () {
  MATCH (fence:NavFence {network: $network, token: $token, session: $session})
  SET fence.used = timestamp()
  RETURN count(*) AS locked
}
// SET waits for a transaction that is taking over or deleting the fence, and reports neither. So look again.
MATCH (fence:NavFence {network: $network, token: $token, session: $session}) WHERE locked = 1
RETURN fence.session AS session
