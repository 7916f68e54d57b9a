// $network; $first, $last: the ends of a run of links, each as source * 2^32 + target;
// $skip: how many links between the ends of $first come before the run;
// $forward, $backward: those links' rewards along and against the arrow, in that order. Null removes them.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target)
WHERE $first / 4294967296 <= source.index <= $last / 4294967296
WITH link, source.index * 4294967296 + target.index AS place
WHERE $first <= place <= $last
// Parallel links at either end may be shared with another run, so they need a fixed order.
WITH link ORDER BY place, CASE WHEN place = $first OR place = $last THEN elementId(link) END
WITH collect(link)[$skip..$skip + size($forward)] AS links
UNWIND range(0, size(links) - 1) AS i
WITH links[i] AS link, $forward[i] AS forward, $backward[i] AS backward
SET link.reward_forward = forward, link.reward_backward = backward, link.reward = forward + backward
