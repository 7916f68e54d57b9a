// $network: a network's name.
// Returns the open transactions of its writers, including those that await the lock.
SHOW TRANSACTIONS YIELD transactionId, metaData, status
WHERE metaData.graphnav.network = $network AND NOT status STARTS WITH 'Terminated'
RETURN transactionId
