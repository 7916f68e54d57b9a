MATCH (:NavNode {network: $network})-[link:LINK]->() RETURN collect(elementId(link))
