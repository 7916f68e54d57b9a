// $network: a network's name.
// Returns the open transactions that hold or await its lock.
SHOW TRANSACTIONS YIELD transactionId, metaData, status
WHERE metaData.graphnav.network = $network AND NOT status STARTS WITH 'Terminated'
RETURN transactionId
