// $network: a network's name; $database: the name of its database, since the list covers the whole server.
// Returns the open transactions of its writers, including those that await the lock.
SHOW TRANSACTIONS YIELD transactionId, database, metaData, status
WHERE database = $database AND metaData.graphnav.network = $network AND NOT status STARTS WITH 'Terminated'
RETURN transactionId
