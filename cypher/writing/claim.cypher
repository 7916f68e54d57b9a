// $network; $token: this writer's secret; $sessions: how many sessions it writes on.
// Replaces any earlier writer's fences, which waits for that writer's running transactions and fails its next.
// Returns whether there were any.
CALL () { MATCH (old:NavFence {network: $network}) DELETE old RETURN count(*) AS replaced }
FOREACH (session IN range(0, $sessions - 1) | CREATE (:NavFence {network: $network, token: $token, session: session}))
RETURN replaced > 0 AS found_fences
