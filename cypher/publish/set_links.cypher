// $network; $rows: for each link, its element id and the properties to set. Null removes one.
UNWIND $rows AS row
MATCH (source)-[link:LINK]->() WHERE elementId(link) = row[0] AND source.network = $network
SET link += row[1]
