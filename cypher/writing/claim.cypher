// $network; $token: this writer's secret; $sessions: how many sessions it would write on.
// Takes over any earlier writer's fences, which waits for that writer's running transactions and fails its next.
// Fences are created only if there are none, so that repair works in a database that can take no more nodes.
// Returns whether there were any, and the sessions that now have one.
CALL () { MATCH (old:NavFence {network: $network}) SET old.token = $token RETURN count(*) AS found }
// SET does nothing to a fence that was deleted while it waited. So look again.
CALL (found) {
  MATCH (fence:NavFence {network: $network, token: $token}) WHERE found > 0
  RETURN collect(fence.session) AS kept
}
WITH found, kept, CASE kept WHEN [] THEN range(0, $sessions - 1) ELSE [] END AS new
FOREACH (session IN new | CREATE (:NavFence {network: $network, token: $token, session: session}))
RETURN found > 0 AS found_fences, kept + new AS sessions
