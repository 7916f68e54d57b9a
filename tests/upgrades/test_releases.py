"""What an earlier release stored opens whole, and gives the answers that it gave."""

import json

import pytest
from safety.witness import create
from upgrades.recording import FOLDER, answers


def as_stored(value):
    return bytes.fromhex(value["hex"]) if value.keys() == {"hex"} else value


@pytest.mark.parametrize("engine", ["memory", "cypher"])
@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.json")), ids=lambda file: file.stem)
def test_a_release_s_networks_open_and_its_interrupted_write_completes(db, cypher, file, engine):
    record = json.loads(file.read_text(), object_hook=as_stored)
    create(cypher, record["nodes"], record["links"])
    assert cypher("MATCH (entry:NavNetwork {name: 'interrupted'}) RETURN entry.state") == [["publishing"]]
    assert answers(db, engine) == record["answers"]
