"""Commands that store networks, describe them, and give them back."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Name, Replace, Seed, Top
from graphnav.cli.output import counted, size_of
from graphnav.cli.session import Session
from graphnav.errors import ConflictError

if TYPE_CHECKING:
    from graphnav.network import Network

Text = str | None
Model = Literal["ba", "er", "dms", "spsk", "akr", "path", "grid", "tree", "star"]


def show_stored(session: Session, network: "Network") -> None:
    """Print a new network's size, and note how it came about."""
    summary = network.info()
    session.note(summary.notes)
    session.show(summary, size_of(summary))


@command(asks=True)
def load(
    session: Session,
    file: Annotated[Text, Argument(metavar="[FILE]", help="A network file, or - for standard input.")] = None,
    name: Annotated[Text, Option(help="The network's name. [default: the file's]")] = None,
    format: Annotated[Text, Option(help="The file's format. [default: told from the file]")] = None,
    source: Annotated[
        Text, Option(metavar="COL", help="The column of sources, by title or number from 1.")
    ] = None,
    target: Annotated[Text, Option(metavar="COL", help="The column of targets.")] = None,
    columns: Annotated[Text, Option(metavar="A,B,…", help="Titles for a file that has none.")] = None,
    missing: Annotated[Text, Option(metavar="MARK", help="What stands for a missing value.")] = None,
    separator: Annotated[Text, Option(metavar="CHAR", help="What separates the columns.")] = None,
    header: Annotated[bool | None, Option(help="Whether the first row holds titles.")] = None,
    nodes: Annotated[Text, Option(metavar="FILE", help="A table of node attributes to join.")] = None,
    node_key: Annotated[
        Text, Option(metavar="COL", help="The column of that table that names nodes.")
    ] = None,
    node_columns: Annotated[
        Text, Option(metavar="A,B,…", help="Titles for that table, if it has none.")
    ] = None,
    label: Annotated[Text, Option(help="Copy the nodes with this label from Neo4j.")] = None,
    type: Annotated[Text, Option(help="Copy the relationships of this type among them.")] = None,
    key: Annotated[Text, Option(metavar="PROPERTY", help="The property that names the copied nodes.")] = None,
    query: Annotated[
        Text, Option(metavar="CYPHER", help="Copy the source and target that a query returns.")
    ] = None,
    from_uri: Annotated[
        Text, Option(metavar="URI", help="Copy from this server, with NEO4J_FROM_PASSWORD.")
    ] = None,
    mutual_only: Annotated[bool, Option("--mutual-only", help="Keep only edges that run both ways.")] = False,
    largest_component: Annotated[
        bool, Option("--largest-component", help="Keep only that component.")
    ] = False,
    replace: Replace = False,
) -> None:
    """Store a network from a file, or copy one from Neo4j.

    Example: graphnav load facebook_combined.txt.gz --name facebook
    """
    reading = {
        "format": format,
        "columns": columns,
        "missing": missing,
        "separator": separator,
        "header": header,
        "nodes": nodes,
        "node_key": node_key,
        "node_columns": node_columns,
    }
    network = session.db.load(
        file,
        name,
        replace=replace,
        source=source,
        target=target,
        label=label,
        type=type,
        key=key,
        query=query,
        from_database=session.other_db(from_uri),
        mutual_only=mutual_only,
        largest_component=largest_component,
        **{option: value for option, value in reading.items() if value is not None},
    )
    show_stored(session, network)


@command(asks=True)
def generate(
    session: Session,
    model: Annotated[
        Model, Argument(metavar="MODEL", help="ba, er, dms, spsk, akr, path, grid, tree or star.")
    ],
    name: Name,
    nodes: Annotated[int, Option(metavar="COUNT", help="How many nodes.")],
    links: Annotated[int | None, Option(help="ba, dms: links from each newcomer.")] = None,
    probability: Annotated[float | None, Option(help="er: of each edge. akr: of making friends.")] = None,
    attractiveness: Annotated[float | None, Option(help="dms: the pull of a node with no in-links.")] = None,
    deletion: Annotated[float | None, Option(help="spsk: the chance of dropping a copied link.")] = None,
    mutation: Annotated[float | None, Option(help="spsk: new links expected of each newcomer.")] = None,
    sweeps: Annotated[int | None, Option(help="akr: triads picked for each link.")] = None,
    columns: Annotated[int | None, Option(help="grid: its width.")] = None,
    branching: Annotated[int | None, Option(help="tree: children of each node.")] = None,
    seed: Seed = 0,
    replace: Replace = False,
) -> None:
    """Store a network made by a model.

    Example: graphnav generate ba scale-free --nodes 500 --links 3 --seed 1
    """
    parameters = {
        "links": links,
        "probability": probability,
        "attractiveness": attractiveness,
        "deletion": deletion,
        "mutation": mutation,
        "sweeps": sweeps,
        "columns": columns,
        "branching": branching,
    }
    given = {parameter: value for parameter, value in parameters.items() if value is not None}
    show_stored(session, session.db.generate(model, name, nodes=nodes, seed=seed, replace=replace, **given))


@command(tables=True, light=True)
def list_(session: Session) -> None:
    """List the stored networks.

    Example: graphnav list
    """
    summaries = session.db.list()
    if not summaries:
        session.note(["There are no networks yet. Try `graphnav demo`, or `graphnav load FILE`."])
    if session.json:
        return session.show(summaries)
    import pandas as pd

    columns = ["name", "nodes", "edges", "components", "largest_component"]
    rows = [
        [*(getattr(one, column) for column in columns), "yes" if one.learning else "no"] for one in summaries
    ]
    return session.show_table(pd.DataFrame(rows, columns=[*columns, "learned"]))


@command(light=True)
def info(session: Session, name: Name) -> None:
    """Say how a network was loaded, learned and grown.

    Example: graphnav info facebook
    """
    summary = session.db[name].info()
    lines = [size_of(summary), f"From {summary.source}.", *(f"  {note}" for note in summary.notes)]
    if learning := summary.learning:
        lines.append(
            f"Learned from {counted(learning['pairs'], 'pair')} in {counted(learning['steps'], 'step')}, "
            f"with seed {learning['seed']}: {counted(learning['hotspots'], 'hotspot')}."
        )
    else:
        lines.append("Not learned yet.")
    if summary.power_radius is not None:
        lines.append(f"Pulling power is stored for radius {summary.power_radius}.")
    session.show(summary, *lines)


@command(tables=True)
def find(
    session: Session,
    name: Name,
    text: Annotated[str, Argument(metavar="TEXT", help="What to look for, in any letter case.")],
    by: Annotated[Text, Option(metavar="PROPERTY", help="Look only in this property.")] = None,
    top: Top = None,
) -> None:
    """Look nodes up by any property.

    Example: graphnav find facebook 400 --top 5
    """
    found = session.db[name].find(text, by=by, top=top)
    if found.empty:
        session.note([f"No node of {name!r} matches {text!r}."])
    session.show_table(found)


@command()
def export(
    session: Session,
    name: Name,
    file: Annotated[Path, Argument(metavar="FILE", help="Ends in .csv, .tsv, .graphml, .gexf or .json.")],
    format: Annotated[Text, Option(help="The format. [default: told from the ending]")] = None,
    replace: Replace = False,
) -> None:
    """Write a network, with its flags and rewards, to a file.

    Example: graphnav export facebook facebook.graphml
    """
    files = [str(path) for path in session.db[name].export(file, format=format, replace=replace)]
    session.show({"name": name, "files": files}, f"Wrote {' and '.join(files)}.")


@command()
def write_back(
    session: Session,
    name: Name,
    prefix: Annotated[str, Option(help="What the two properties' names begin with.")] = "graphnav_",
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would be set, and set nothing.")] = False,
    label: Annotated[Text, Option(help="The original nodes' label. [default: the copy's]")] = None,
    key: Annotated[Text, Option(metavar="PROPERTY", help="The property that names them.")] = None,
    to_uri: Annotated[Text, Option(metavar="URI", help="Their server, with NEO4J_FROM_PASSWORD.")] = None,
    replace: Replace = False,
) -> None:
    """Set flags and ranks on the nodes that were copied.

    Example: graphnav write-back people --dry-run
    """
    done = session.db[name].write_back(
        prefix=prefix,
        dry_run=dry_run,
        replace=replace,
        label=label,
        key=key,
        to_database=session.other_db(to_uri),
    )
    flag, rank = done.properties
    lines = [
        f"{'Would set' if dry_run else 'Set'} {flag} on {counted(done.matched, f':{done.label} node')}, "
        f"and {rank} on {done.hotspots:,} of them."
    ]
    if done.unmatched:
        lines.append(f"No original was found for {counted(done.unmatched, 'node')}.")
    session.show(done, *lines)


@command()
def refresh(session: Session, name: Name) -> None:
    """Take in edits that were made in Neo4j Browser.

    Learning and powers become void, since the edges that they came from have changed.

    Example: graphnav refresh facebook
    """
    network = session.db[name]
    network.refresh()
    show_stored(session, network)


@command(asks=True, light=True)
def drop(session: Session, name: Name) -> None:
    """Delete a network, and nothing else.

    Example: graphnav drop facebook --yes
    """
    if not session.confirm(f"Delete the network {session.db[name].name!r}?"):
        raise ConflictError(f"{name!r} was not dropped. Pass --yes to drop it without being asked.")
    session.db.drop(name)
    session.show({"name": name, "dropped": True}, f"Dropped {name}.")
