"""What an earlier release stored opens whole, and gives the answers that it gave."""

import json

import pytest
from upgrades.recording import FOLDER, answers


def as_stored(value):
    return bytes.fromhex(value["hex"]) if value.keys() == {"hex"} else value


@pytest.mark.parametrize("engine", ["memory", "cypher"])
@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.json")), ids=lambda file: file.stem)
def test_a_release_s_networks_open_and_its_interrupted_write_completes(db, cypher, file, engine):
    record = json.loads(file.read_text(), object_hook=as_stored)
    cypher(
        """
        CALL () { UNWIND $nodes AS node CREATE (n:$(node[0])) SET n = node[1] RETURN collect(n) AS nodes }
        UNWIND $links AS link
        WITH nodes[link[0]] AS a, nodes[link[1]] AS b, link[2] AS values
        CREATE (a)-[r:LINK]->(b) SET r = values
        """,
        nodes=record["nodes"],
        links=record["links"],
    )
    assert cypher("MATCH (entry:NavNetwork {name: 'interrupted'}) RETURN entry.state") == [["publishing"]]
    assert answers(db, engine) == record["answers"]
