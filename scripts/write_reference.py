"""Write the pages of docs/ that are generated from the code: commands, the Python API and the queries."""

import dataclasses
import inspect
import re
from importlib import import_module
from itertools import groupby, takewhile
from pathlib import Path

import typer

import graphnav
from graphnav.cli import app
from graphnav.store.connection import query_text

ROOT = Path(__file__).parent.parent
SHARED = ("yes", "csv", "json", "quiet", "uri", "local")
RESULTS = {
    "store.catalogue": ["Summary"],
    "learning.learn": ["Learning"],
    "learning.convergence": ["Stability"],
    "navigation.single_path": ["Path"],
    "navigation.explanation": ["Explanation", "Hop"],
    "navigation.evaluation.scoring": ["Evaluation"],
    "copying.write_back": ["WriteBack"],
    "growth.evocut.power": ["Ball"],
    "views.browsing": ["BrowserView"],
    "growth.fitting": ["DegreeFit"],
    "growth.comparison": ["Comparison"],
    "growth.attachment": ["Attachment"],
}
PUBLIC_QUERIES = [
    "index/cost",
    "index/route",
    "inspection/hotspots",
    "inspection/rewards",
    "inspection/find",
    "navigation/shortest",
    "navigation/shortest_directed",
    "navigation/climb",
    "navigation/step_walkers",
    "growth/ball",
    "growth/powers",
    "catalogue/entries",
]
APP = typer.main.get_command(app)
GENERATED = "<!-- Generated from the code by `make reference`. -->"


def commands(group=APP, prefix="graphnav"):
    """Each command's full name and its Click object."""
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def commands_page():
    lines = [
        "# Commands",
        GENERATED,
        "",
        "Results go to standard output; notes and progress go to standard error. The exit status is 0, 1 for an",
        "error or no path, and 2 for wrong usage. Put `--` before a node whose name begins with a dash.",
        "",
        "| Shared option | Meaning |",
        "|---|---|",
    ]
    shared = {p.name: p for _, command in commands() for p in command.params if p.name in SHARED}
    lines += [_option_row(shared[name]) for name in SHARED]
    for name, command in commands():
        text, _, example = command.help.replace("\b\n", "").partition("\n\nExample")
        arguments = [p.metavar or p.name.upper() for p in command.params if p.param_type_name == "argument"]
        extras = [f"[--{p.name}]" for p in command.params if p.name in ("yes", "csv")]
        lines += ["", f"## {' '.join([name, *arguments, *extras])}", "", text, ""]
        if own := [p for p in command.params if p.name not in SHARED]:
            lines += ["| | |", "|---|---|", *map(_option_row, own), ""]
        lines += [
            "```text",
            *(line.strip() for line in example.removeprefix("s").lstrip(":\n").splitlines()),
            "```",
        ]
    return lines


def _option_row(parameter):
    spelling, meaning = (text.replace("|", "\\|") for text in parameter.get_help_record(typer.Context(APP)))
    return f"| `{spelling}` | {' '.join(meaning.split())} |"


def api_page():
    lines = [
        "# Python API",
        GENERATED,
        "",
        "Whatever the command line does, the API does under the same word.",
    ]
    lines += ["Notes go to the `graphnav` logger; a level above `INFO` also hides the progress bars."]
    for name in ("connect", "reproduce"):
        lines += _callable(f"## graphnav.{name}", getattr(graphnav, name))
    for kind in (graphnav.Database, graphnav.Network, graphnav.ManagedServer):
        lines += ["", f"## {kind.__name__}", "", _prose(kind)]
        for name, method in vars(kind).items():
            if inspect.isfunction(method) and not name.startswith("_"):
                lines += _callable(f"### {name}", method)
    lines += ["", "## Results", "", "| Class | What it is | Attributes |", "|---|---|---|"]
    for kind in (
        getattr(import_module(f"graphnav.{m}"), name) for m, names in RESULTS.items() for name in names
    ):
        names = [field.name for field in dataclasses.fields(kind)]
        names += [name for name, member in vars(kind).items() if isinstance(member, property)]
        lines.append(f"| `{kind.__name__}` | {kind.__doc__.splitlines()[0]} | `{'`, `'.join(names)}` |")
    lines += ["", "## Errors", "", "| Class | Meaning |", "|---|---|"]
    errors = [graphnav.GraphnavError, *graphnav.GraphnavError.__subclasses__()]
    return lines + [f"| `{e.__name__}` | {e.__doc__} |" for e in errors if e.__name__ in graphnav.__all__]


def _callable(heading, function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    returns = inspect.formatannotation(signature.return_annotation).strip("'").replace("builtins.", "")
    returns = re.sub(r"\b[a-z_.]+\.(?=[A-Z])", "", returns)
    return [
        "",
        heading,
        "",
        f"`{function.__name__}{inspect.Signature(bare)} -> {returns}`",
        "",
        _prose(function),
    ]


def _prose(documented):
    text = inspect.getdoc(documented).partition("\n\nExample")[0]
    return re.sub(r"\n    (\w+Error): ", r"\n- `\1`: ", text)


def cypher_page():
    queries = [f"{file.parent.name}/{file.stem}" for file in sorted(ROOT.glob("cypher/*/*.cypher"))]
    lines = [
        "# The Cypher procedures",
        GENERATED,
        "",
        "Each file under `cypher/` is one query that takes only parameters.",
        "",
        "## Queries to run yourself",
        "",
        "These only read, need no plugin, and keep their paths and parameters from release to release.",
        "Paste one into Browser after `:param {network: 'les-miserables', …}`. An index is a node's `index` property.",
        "",
        "| Query | Parameters and result |",
        "|---|---|",
        *map(_query_row, PUBLIC_QUERIES),
        "",
        "## Internal queries",
        "",
        "These may change in any release. Those that write are steps of [one protocol](guarantees.md),",
        "and are not safe to run alone. Each opens with a comment on its parameters and result.",
        "",
        "| Folder | Queries |",
        "|---|---|",
    ]
    internal = (query for query in queries if query not in PUBLIC_QUERIES)
    for folder, names in groupby(internal, key=lambda query: query.partition("/")[0]):
        links = (f"[{query.partition('/')[2]}](../cypher/{query}.cypher)" for query in names)
        lines.append(f"| `{folder}/` | {', '.join(links)} |")
    return lines


def _query_row(query):
    comment = takewhile(lambda line: line.startswith("// "), query_text(query).splitlines())
    text = re.sub(r"(?<!`)\$\w+", r"`\g<0>`", " ".join(line[3:] for line in comment)).replace("|", "\\|")
    return f"| [{query}](../cypher/{query}.cypher) | {text} |"


def pages():
    made = {"commands": commands_page(), "api": api_page(), "cypher": cypher_page()}
    return {ROOT / "docs" / f"{name}.md": "\n".join(lines) + "\n" for name, lines in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
