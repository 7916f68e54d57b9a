"""No value of any option ends in a traceback. New commands and options are tried without a change here."""

import shlex
import traceback
from itertools import takewhile

import networkx as nx
import pytest
from typer.main import get_command
from typer.testing import CliRunner

from graphnav.cli import app

pytestmark = pytest.mark.stress

NUMBERS = ["-1", "0", "1", str(2**70), "nan", "inf"]
VALUES = [
    *NUMBERS,
    "",
    " ",
    "caf\udce9",
    "a\nb",
    "`'\"{$",
    "=",
    "x" * 3000,
    ".",
    "absent/x.csv",
    "blocked/x.png",
]
LEFT_OUT = {"demo", "server", "reproduce"}
"""These start a server or run for many minutes."""
USUAL = {
    "load": "edges.csv --name new --replace",
    "generate": "ba new --nodes 20 --replace",
    "grow": "new --nodes 20 --radius 1 --replace",
    "update": "n --add edges.csv",
    "find": "n 1",
    "drop": "new",
    "learn": "n --pairs 20",
    "walk": "n 1",
    "stability": "n --pairs 20",
    "path": "n 1 9",
    "paths": "n edges.csv",
    "distances": "n nodes.txt",
    "within": "n 1 --cost 2",
    "evaluate": "n --pairs 20",
    "report": "n out.html --replace",
    "export": "n out.graphml --replace",
    "ball": "n 1 --radius 1",
    "power": "n --radius 1",
    "attachment": "n --time weight",
    "list": "",
    "browser-style": "",
}
"""Arguments that work, for the commands that need more than a network's name."""
REFUSED = {"drop", "write-back", "attachment"}
"""Their usual arguments are refused too: the network is absent, is no copy, or is too small."""
COMMANDS = {name: command for name, command in get_command(app).commands.items() if name not in LEFT_OUT}


def odd_calls(name, usual):
    """The usual arguments, with one argument or option changed at a time."""
    arguments = list(takewhile(lambda word: not word.startswith("--"), usual))
    for position in range(len(arguments)):
        yield from ([*usual[:position], text, *usual[position + 1 :]] for text in VALUES)
    for option in COMMANDS[name].params:
        flag = option.opts[0]
        # Every call stays on the test server.
        if option.param_type_name != "option" or flag.endswith(("uri", "url", "--local")):
            continue
        if option.is_flag:
            yield [*usual, flag]
        else:
            yield from ([*usual, f"{flag}={value}"] for value in VALUES)


@pytest.mark.parametrize("name", COMMANDS)
def test_odd_values_get_an_answer_or_an_error(name, db, cli, monkeypatch):
    monkeypatch.chdir(cli.folder)
    (cli.folder / "edges.csv").write_text("source,target\n1,2\n2,3\n")
    (cli.folder / "nodes.txt").write_text("1\n2\n")
    (cli.folder / "blocked").touch()
    db.load(nx.karate_club_graph(), "n").learn(pairs=50)

    usual = shlex.split(USUAL.get(name, "n"))
    first = CliRunner().invoke(app, [name, *usual], env=cli.environment)
    assert first.exit_code == (name in REFUSED), first.output

    crashes = []
    for words in odd_calls(name, usual):
        error = CliRunner().invoke(app, [name, *words], env=cli.environment).exception
        # `main` reports an OSError, as safety/test_environment.py shows.
        if error and not isinstance(error, SystemExit | OSError):
            place = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in place if "/graphnav/" in frame.filename][-1]
            crashes.append(f"{[word[:20] for word in words]}: {error!r:.100} at {own.filename}:{own.lineno}")
    assert not crashes, "\n".join(crashes)
