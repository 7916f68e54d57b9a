// $network; $first, $last: the ends of a run of links, each as source * 2^32 + target;
// $forward, $backward: those links' rewards along and against the arrow, in that order. Null removes them.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target)
WHERE $first / 4294967296 <= source.index <= $last / 4294967296
WITH link, source.index * 4294967296 + target.index AS place
WHERE $first <= place <= $last
WITH link ORDER BY place
WITH collect(link) AS links
UNWIND range(0, size(links) - 1) AS i
WITH links[i] AS link, $forward[i] AS forward, $backward[i] AS backward
SET link.reward_forward = forward, link.reward_backward = backward, link.reward = forward + backward
