UNWIND range(0, size($ids) - 1) AS i
MATCH ()-[link]->() WHERE elementId(link) = $ids[i]
SET link.floor = $values[i]
