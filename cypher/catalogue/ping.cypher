// Does nothing. Committing it gives a bookmark of the database's newest transaction.
RETURN 1 AS one
