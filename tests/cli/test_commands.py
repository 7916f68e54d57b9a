"""The command line as scripts and people meet it: output, JSON keys, exit status and errors."""

import csv
import io
import json
import socket
import subprocess
import sys

import networkx as nx
import pytest

SIZE = {"name": "club", "nodes": 37, "edges": 80, "components": 2, "largest_component": 34}


@pytest.fixture
def club(db):
    network = db.load(nx.union(nx.karate_club_graph(), nx.path_graph(["=1+1", "two\nlines", "日本"])), "club")
    network.learn(engine="memory", hotspots=3)
    return network


def test_the_main_job(cli):
    (cli.folder / "ring.csv").write_text("from,to\n" + "".join(f"n{i},n{(i + 1) % 9}\n" for i in range(9)))
    loaded = cli("load ring.csv")
    assert loaded.stdout == "ring: 9 nodes, 9 edges, 1 component\n"
    assert cli.environment["NEO4J_URI"] in loaded.stderr
    assert cli.json("learn ring --pairs all --hotspots 2").items() >= {"pairs": 72, "hotspots": 2}.items()
    assert [row["rank"] for row in cli.json("hotspots ring")] == [1, 2]
    assert cli("path ring n0 n2 --strategy shortest").stdout == "n0 → n1 → n2\n2 hops by shortest.\n"
    assert "--yes" in cli("drop ring", status=1).stderr
    cli("drop ring --yes")
    assert cli.json("list") == []


def test_json_has_the_promised_keys(cli, club):
    assert cli.json("info club").items() >= SIZE.items()
    assert cli.json("list")[0].items() >= SIZE.items()
    assert cli.json("generate grid lattice --nodes 9")["edges"] == 12
    assert cli.json("load - --name piped", input="a b\nb c\n")["nodes"] == 3
    path = cli.json("path club 16 26 --strategy greedy --explain")
    assert path["path"] == club.path(16, 26, "greedy").nodes
    assert (path["source"], path["target"], path["strategy"], path["shortest_length"]) == (
        "16",
        "26",
        "greedy",
        5,
    )
    assert path["length"] == len(path["hops"])
    assert cli.json("walk club 0 --steps 4")["walk"] == club.walk(0, 4)
    assert cli.json("rewards club --top 2") == club.rewards(top=2).to_dict("records")
    assert cli.json("find club 日")[0]["name"] == "日本"
    assert cli.json("stability club --seeds 2")["overlap"] == club.stability(seeds=2).overlap
    evaluated = {row["strategy"]: row for row in cli.json("evaluate club --pairs 50")}
    assert evaluated["shortest"].items() >= {"stretch": 1, "exact": 1}.items()
    assert evaluated["greedy"].keys() >= {"mean_length", "centre_strategic"}
    [fit] = cli.json("degrees lattice")
    assert (fit["name"], fit["alpha"], fit["xmin"], bool(fit["verdict"])) == ("lattice", None, None, True)


def test_paths_keep_their_order_and_their_text_in_every_form(cli, club):
    pairs = "source,target\n16,26\n0,日本\n=1+1,日本\n16,26\n"
    found = cli.json("paths club - --strategy shortest", input=pairs)
    assert [row["length"] for row in found] == [5, None, 2, 5]
    assert [row["path"] for row in found[1:3]] == [None, ["=1+1", "two\nlines", "日本"]]
    rows = list(csv.DictReader(io.StringIO(cli("paths club - --csv", input=pairs).stdout)))
    assert (rows[1]["length"], rows[2]["source"], json.loads(rows[2]["path"])) == (
        "",
        "'=1+1",
        found[2]["path"],
    )
    lines = cli("paths club -", input=pairs).stdout.splitlines()
    assert lines[1:3] == ["0\t日本\t\t", "=1+1\t日本\t2\t=1+1 → two\\nlines → 日本"]
    known, unknown = cli("paths club -", input="0 1\n0 99\n", status=1).stdout.splitlines()
    assert (known, "has no node '99'" in unknown) == ("0\t1\t1\t0 → 1", True)


def test_a_detour_is_printed_beside_a_shortest_path(cli, club):
    table = club.paths(nx.karate_club_graph().edges, "greedy")
    source, target = table[table["length"] > 1].iloc[0][["source", "target"]]
    printed = cli(["path", "club", source, target, "--strategy", "greedy"]).stdout
    assert f"The shortest has 1:\n{source} → {target}\n" in printed


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("load absent.txt", 1, "absent.txt"),
        ("load empty.txt", 1, "empty.txt"),
        ("load edges.txt --name club", 1, "--replace"),
        ("load", 1, "Give one thing to load"),
        ("info clubs", 1, "Did you mean 'club'"),
        ("path club 0 333", 1, "Did you mean '33'"),
        ("path club 0 日本", 1, "no path"),
        ("path club 0 1 --strategy psychic", 2, "psychic"),
        ("learn club --pairs many", 2, "'many'"),
        ("hotspots club --csv --json", 2, "not both"),
    ],
)
def test_bad_input_gets_a_short_error_and_changes_nothing(cli, db, club, words, status, message):
    (cli.folder / "empty.txt").touch()
    (cli.folder / "edges.txt").write_text("a b\n")
    before = db.list()
    done = cli(words, status=status)
    assert (done.stdout, message in done.stderr, db.list()) == ("", True, before)


def test_a_server_that_is_down_or_rejects_the_password(cli):
    refused = cli("list", status=1, NEO4J_PASSWORD="not-the-password").stderr
    assert "rejected" in refused
    assert "not-the-password" not in refused
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        assert (
            "does not answer"
            in cli(f"--uri bolt://127.0.0.1:{reserved.getsockname()[1]} list", status=1).stderr
        )


def test_a_single_path_imports_nothing_heavy(cli, club):
    for strategy in ("greedy", "landmark"):
        command = [
            sys.executable,
            "-X",
            "importtime",
            *cli.command(f"path club 16 26 --strategy {strategy}")[1:],
        ]
        done = subprocess.run(command, env=cli.environment, capture_output=True, text=True, check=True)
        imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        assert "neo4j" in imported
        assert not imported & {"numpy._core", "pandas.core", "numba", "networkx", "rich"}


def test_the_demo_starts_its_own_server_whatever_the_environment_says(cli, db):
    try:
        shown = cli("demo").stdout
        assert all(text in shown for text in ("77 nodes, 254 edges", "cypher engine", "Valjean", "/browser/"))
        assert db.list() == []
        assert cli.json("server status")["running"]
        variables = dict(line.split("=", 1) for line in cli("server env").stdout.splitlines())
        assert [network["name"] for network in cli.json("list", **variables)] == ["les-miserables"]
        assert variables["NEO4J_PASSWORD"] not in shown + cli("server logs").stdout
    finally:
        cli("server stop")
    assert not cli.json("server status")["running"]


def test_paths_as_csv_keep_names_that_look_like_its_syntax(cli, db):
    names = ["a", '},{"path":', '"],["', "back\\", "null", "two\nlines", "z"]
    db.load(nx.compose(nx.path_graph(names), nx.empty_graph(["alone"])), "odd")
    printed = cli("paths odd - --csv --strategy shortest", input="a z\na alone\nz a\n").stdout
    paths = [row["path"] and json.loads(row["path"]) for row in csv.DictReader(io.StringIO(printed))]
    assert paths == [names, "", names[::-1]]
