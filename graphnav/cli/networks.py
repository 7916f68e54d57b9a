"""Commands that list, describe, search and drop stored networks."""

from typing import Annotated

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Name, Top
from graphnav.cli.output import aligned, describe_indexes, shortened, size_of
from graphnav.cli.session import Session
from graphnav.core.words import counted
from graphnav.errors import ConflictError
from graphnav.store.staleness import copy_notes, learning_notes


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

    columns = ["name", "nodes", "edges", "links", "components", "largest_component"]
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
    lines += copy_notes(summary)
    arrows = "follow" if summary.directed else "ignore"
    lines.append(f"By default paths {arrows} the arrows, and their cost is {summary.weight or 'hops'}.")
    if learning := summary.learning:
        lines.append(
            f"Learned from {counted(learning['pairs'], 'pair')} in {counted(learning['steps'], 'step')}, "
            f"{'along the arrows, ' if learning['directed'] else ''}"
            f"with seed {learning['seed']}: {counted(learning['hotspots'], 'hotspot')}."
        )
        if summary.changed_share:
            lines.append(f"Since then {100 * summary.changed_share:.3g}% of the links have changed.")
        if summary.routes_stale:
            lines.append(
                "The stored climbs and landmark trees are out of date, so routes are worked out without them "
                "until `graphnav refresh`."
            )
    else:
        lines.append("Not learned yet.")
    if summary.power_radius is not None:
        lines.append(f"Pulling power is stored for radius {summary.power_radius}.")
    session.note(learning_notes(summary))
    session.show(summary, *lines, *describe_indexes(summary))


@command(tables=True)
def find(
    session: Session,
    name: Name,
    text: Annotated[str, Argument(metavar="TEXT", help="What to look for, in any letter case.")],
    by: Annotated[str | None, Option(metavar="PROPERTY", help="Look only in this property.")] = None,
    top: Top = None,
) -> None:
    """Look nodes and links up by any property.

    Example: graphnav find facebook 400 --top 5
    """
    found = session.db[name].find(text, by=by, top=top)
    if found.empty:
        session.note([f"No node or link of {name!r} matches {text!r}."])
    if session.json or session.csv or "link_target" not in found:
        return session.show_table(found)
    is_link = found["link_target"].notna()
    nodes, links = (found[rows].dropna(axis="columns", how="all") for rows in (~is_link, is_link))
    links = links.assign(
        **{
            key: links[key].map(shortened, na_action="ignore")
            for key in links.columns.drop(["name", "link_target"])
        }
    )
    links = links.rename(columns={"name": "source"}).rename(columns=lambda title: title.removeprefix("link_"))
    return session.show(None, *([] if nodes.empty else [*aligned(nodes), ""]), *aligned(links))


@command(asks=True, light=True)
def drop(session: Session, name: Name) -> None:
    """Delete a network, and nothing else.

    Example: graphnav drop facebook --yes
    """
    if not session.confirm(f"Delete the network {session.db[name].name!r}?"):
        raise ConflictError(f"{name!r} was not dropped. Pass --yes to drop it without being asked.")
    session.db.drop(name)
    session.show({"name": name, "dropped": True}, f"Dropped {name}.")
