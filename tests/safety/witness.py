"""What the database holds, by Cypher that shares nothing with graphnav's own."""

import time

OWNER = """split(CASE
  WHEN n:NavNetwork THEN n.name
  WHEN n:NavLabel THEN head(COLLECT { MATCH (i:NavIndex) WHERE i.id = n.owner RETURN i.network })
  ELSE n.network END, '\t')[0]"""


def holdings(cypher, name):
    """Every node, label, relationship and property that is stored for a network, bookkeeping included."""
    nodes = cypher(
        f"MATCH (n) WHERE {OWNER} = $name RETURN labels(n), properties(n) "
        "ORDER BY n:NavLabel, n.owner, n.network, n.index, n.id",
        name=name,
    )
    links = cypher(
        f"MATCH (n)-[r]->(m) WHERE {OWNER} = $name "
        "RETURN n.index, m.index, type(r), properties(r) ORDER BY n.index, m.index, r.reward",
        name=name,
    )
    # The version is random.
    return [(sorted(labels), values | {"version": None}) for labels, values in nodes], links


def create(cypher, nodes, links):
    """Create nodes from labels and properties, and links from the places of two of them and properties."""
    cypher(
        """
        CALL () { UNWIND $nodes AS node CREATE (n:$(node[0])) SET n = node[1] RETURN collect(n) AS nodes }
        UNWIND $links AS link
        WITH nodes[link[0]] AS a, nodes[link[1]] AS b, link[2] AS values
        CREATE (a)-[r:LINK]->(b) SET r = values
        """,
        nodes=nodes,
        links=links,
    )


def restore(cypher, name, held):
    """Put back the `holdings` of a network at rest."""
    nodes, links = held
    places = {values["index"]: place for place, (labels, values) in enumerate(nodes) if "NavNode" in labels}
    cypher(
        f"MATCH (n) WHERE {OWNER} = $name WITH collect(n) AS all UNWIND all AS n DETACH DELETE n", name=name
    )
    create(cypher, nodes, [(places[a], places[b], values) for a, b, _, values in links])
    cypher("MATCH (entry:NavNetwork {name: $name}) SET entry.version = 'restored'", name=name)


def phase(cypher, name):
    """How far a write to a restored network has come."""
    [(state, version, fenced)] = cypher(
        "OPTIONAL MATCH (e:NavNetwork {name: $name}) "
        "RETURN e.state, e.version, EXISTS { (:NavFence {network: $name}) }",
        name=name,
    )
    if not fenced:
        return "at rest"
    if state == "ready":
        return "staging" if version == "restored" else "tidying"
    return state or "uncatalogued"


def everything(cypher):
    """The whole database, with the identity of each node and relationship."""
    return (
        cypher("MATCH (n) RETURN elementId(n) AS id, labels(n), properties(n) ORDER BY id"),
        cypher(
            "MATCH (a)-[r]->(b) "
            "RETURN elementId(r) AS id, elementId(a), elementId(b), type(r), properties(r) ORDER BY id"
        ),
    )


def node_count(cypher):
    return cypher("MATCH (n) RETURN count(n)")[0][0]


def writers(cypher):
    """The id and status of each of graphnav's open write transactions."""
    return cypher(
        "SHOW TRANSACTIONS YIELD transactionId, status, metaData "
        "WHERE metaData.graphnav IS NOT NULL AND NOT status STARTS WITH 'Terminated' RETURN transactionId, status"
    )


def is_blocked(cypher):
    return any(status.startswith("Blocked") for _, status in writers(cypher))


def has_staged(cypher):
    return cypher("RETURN EXISTS { (n:NavNode) WHERE n.network ENDS WITH 'staged' }")[0][0]


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
