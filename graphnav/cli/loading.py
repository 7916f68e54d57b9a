"""Commands that store a new network."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from graphnav.cli import table_options
from graphnav.cli.application import command
from graphnav.cli.options import Name, Replace, Seed
from graphnav.cli.output import size_of
from graphnav.cli.session import Session

if TYPE_CHECKING:
    from graphnav.network import Network

Model = Literal["ba", "er", "dms", "spsk", "akr", "path", "grid", "tree", "star"]


def show_stored(session: Session, network: "Network") -> None:
    """Print a new network's size, and note how it came about."""
    summary = network.info()
    session.note(summary.notes)
    session.show(summary, size_of(summary))


@command(asks=True)
def load(
    session: Session,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A network file, or - for standard input.")
    ] = None,
    name: Annotated[str | None, Option(help="The network's name. [default: the file's]")] = None,
    format: Annotated[str | None, Option(help="The file's format. [default: told from the file]")] = None,
    source: table_options.SourceColumn = None,
    target: table_options.TargetColumn = None,
    columns: table_options.Titles = None,
    missing: table_options.Missing = None,
    separator: table_options.Separator = None,
    header: table_options.Header = None,
    comments: table_options.Comments = None,
    two_mode: Annotated[
        bool | None,
        Option("--two-mode/--one-mode", help="Whether the two columns hold different kinds of node."),
    ] = None,
    encoding: table_options.Encoding = None,
    sheet: table_options.Sheet = None,
    nodes: Annotated[str | None, Option(metavar="FILE", help="A table of node attributes to join.")] = None,
    node_key: Annotated[
        str | None, Option(metavar="COL", help="The column of that table that names nodes.")
    ] = None,
    node_columns: Annotated[
        str | None, Option(metavar="A,B,…", help="Titles for that table, if it has none.")
    ] = None,
    node_sheet: Annotated[
        str | None, Option(metavar="NAME", help="That table's sheet in a workbook.")
    ] = None,
    label: Annotated[
        list[str] | None, Option(help="Copy the nodes with this label from Neo4j. Repeatable.")
    ] = None,
    type: Annotated[
        list[str] | None, Option(help="Copy the relationships of this type among them. Repeatable.")
    ] = None,
    key: Annotated[
        str | None, Option(metavar="PROPERTY", help="The property that names the copied nodes.")
    ] = None,
    query: Annotated[
        str | None, Option(metavar="CYPHER", help="Copy the source and target that a query returns.")
    ] = None,
    from_uri: Annotated[
        str | None, Option(metavar="URI", help="Copy from this server, with NEO4J_FROM_PASSWORD.")
    ] = None,
    directed: Annotated[
        bool | None,
        Option(
            "--directed/--undirected", help="Whether paths follow the arrows. [default: told from the input]"
        ),
    ] = None,
    weight: Annotated[
        str | None,
        Option(
            metavar="PROPERTY|hops|geo", help="The default cost of a path. [default: the format's, or hops]"
        ),
    ] = None,
    mutual_only: Annotated[
        bool, Option("--mutual-only", help="Keep only the pairs that are joined both ways.")
    ] = False,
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
        "comments": comments,
        "two_mode": two_mode,
        "encoding": encoding,
        "sheet": sheet,
        "nodes": nodes,
        "node_key": node_key,
        "node_columns": node_columns,
        "node_sheet": node_sheet,
        "directed": directed,
        "weight": weight,
    }
    network = session.db.load(
        file,
        name,
        replace=replace,
        source=source,
        target=target,
        label=label or None,
        type=type or None,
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
