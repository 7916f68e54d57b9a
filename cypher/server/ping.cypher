// Shows that the database is ready for queries.
// Parameters: none.
// Result: one row, with the number of nodes.
MATCH (node)
RETURN count(node) AS nodes
