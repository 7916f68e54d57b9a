// Returns the name of every constraint in the database.
SHOW CONSTRAINTS YIELD name
