// Returns whether transactions may fill a gigabyte of the heap. A limit of 0B on one database is no limit.
SHOW SETTINGS 'dbms.memory.transaction.total.max', 'db.memory.transaction.total.max', 'db.memory.transaction.max'
YIELD name, value
WHERE value =~ '.*[GT]iB' OR (value = '0B' AND name STARTS WITH 'db.')
RETURN count(*) = 3 AS roomy
