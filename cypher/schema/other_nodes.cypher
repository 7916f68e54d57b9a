// Returns how many nodes the database holds. Asked before graphnav has created any.
MATCH (node)
RETURN count(node) AS nodes
