// Returns the catalogue entry of every network, by name.
MATCH (entry:NavNetwork)
RETURN properties(entry) AS entry
ORDER BY entry.name
