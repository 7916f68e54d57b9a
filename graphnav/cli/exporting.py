"""Commands that give results back."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Name, Replace
from graphnav.cli.session import Session
from graphnav.core.words import counted


@command()
def export(
    session: Session,
    name: Name,
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="Ends in .csv, .tsv, .graphml, .gexf, .json, .parquet or .geojson."),
    ],
    format: Annotated[str | None, Option(help="The format. [default: told from the ending]")] = None,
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
    label: Annotated[str | None, Option(help="The original nodes' label. [default: the copy's]")] = None,
    key: Annotated[str | None, Option(metavar="PROPERTY", help="The property that names them.")] = None,
    to_uri: Annotated[
        str | None, Option(metavar="URI", help="Their server, with NEO4J_FROM_PASSWORD.")
    ] = None,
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
