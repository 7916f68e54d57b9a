// Returns the name of the current database, which the client may know only by an alias, or not at all.
CALL db.info() YIELD name
RETURN name
