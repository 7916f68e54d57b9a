UNWIND $indices AS index
MATCH (centre:NavNode {network: $network, index: index})
CALL (centre) { MATCH (centre)-[:LINK*0..2]-(inside) RETURN collect(DISTINCT inside) AS ball }
CALL (ball) { UNWIND ball AS inside MATCH (inside)-[:LINK]-(outside) WHERE NOT outside IN ball RETURN count(*) AS cut }
RETURN collect(cut)
