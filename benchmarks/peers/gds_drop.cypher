CALL gds.graph.drop('peer') YIELD graphName RETURN graphName
