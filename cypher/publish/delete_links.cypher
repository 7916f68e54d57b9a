// $network; $ids: element ids of links among its nodes.
UNWIND $ids AS id
MATCH (source)-[link:LINK]->() WHERE elementId(link) = id AND source.network = $network
DELETE link
