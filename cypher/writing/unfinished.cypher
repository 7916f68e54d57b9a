// $format_version: the newest stored form that this graphnav knows.
// Returns the networks with a write that is running or was interrupted.
MATCH (fence:NavFence)
WHERE NOT EXISTS { (entry:NavNetwork {name: fence.network}) WHERE entry.format_version > $format_version }
RETURN DISTINCT fence.network AS network
