"""What an earlier release stored opens whole, and gives the answers that it gave."""

import json

import pytest
from safety.witness import create
from upgrades.recording import FOLDER, answers

from graphnav import InputError


def as_stored(value):
    return bytes.fromhex(value["hex"]) if value.keys() == {"hex"} else value


@pytest.mark.parametrize("engine", ["memory", "cypher"])
@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.json")), ids=lambda file: file.stem)
def test_a_release_s_networks_open_and_its_interrupted_write_completes(db, cypher, file, engine):
    record = json.loads(file.read_text(), object_hook=as_stored)
    create(cypher, record["nodes"], record["links"])
    assert cypher("MATCH (entry:NavNetwork {name: 'interrupted'}) RETURN entry.state") == [["publishing"]]
    assert answers(db, engine) == record["answers"]


def test_a_format_1_network_says_what_it_lost_and_refuses_what_that_could_change(db, cypher):
    record = json.loads((FOLDER / "0.3.0.json").read_text(), object_hook=as_stored)
    create(cypher, record["nodes"], record["links"])
    network = db["learned"]
    for version in (1, 2):
        assert cypher("MATCH (entry:NavNetwork {name: 'learned'}) RETURN entry.format_version") == [[version]]
        summary, path = network.info(), network.path(2, 0)
        assert (summary.directed, summary.links, summary.learning["directed"]) == (
            False,
            summary.edges,
            False,
        )
        assert (path.against, "Loading it again" in path.notes[0]) == ([True], True)
        assert network.path(1, 0, directed=True).nodes == ["1", "0"]
        with pytest.raises(InputError, match=r"--weight\. Load it again"):
            network.path(0, 1, weight="toll")
        network.index()
    assert db["grown"].path(0, 15).notes == []
