CALL gds.betweenness.stream('peer', {samplingSize: $sources, samplingSeed: $seed}) YIELD nodeId, score
WITH nodeId, score ORDER BY score DESC LIMIT $top
RETURN gds.util.asNode(nodeId).index
