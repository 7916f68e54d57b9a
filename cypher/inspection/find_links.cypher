// $network; $text: what to look for, in any letter case; $keys: the properties to search, or null for all that are
// text or lists of text; $top: how many links.
// Returns the ends and the properties of the links that match, whole matches first.
MATCH (source:NavNode {network: $network})-[link:LINK]->(target) WHERE source.index >= 0
UNWIND coalesce($keys, keys(link)) AS key
UNWIND link[key] AS item
WITH source, link, target, item WHERE $keys IS NOT NULL OR item IS :: STRING
WITH source, link, target, toLower(toStringOrNull(item)) AS value WHERE value CONTAINS toLower($text)
WITH source, link, target, max(value = toLower($text)) AS whole
ORDER BY whole DESC, source.index, target.index LIMIT $top
RETURN source.name AS source, target.name AS target, properties(link) AS properties
