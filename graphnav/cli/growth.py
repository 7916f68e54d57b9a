"""Commands for balls, pulling power, EvoCut growth, and the rules that explain growth."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.loading import show_stored
from graphnav.cli.options import Engine, Name, Replace, Top
from graphnav.cli.output import wrapped
from graphnav.cli.session import Session
from graphnav.core.words import counted

Radius = Annotated[int, Option(metavar="K", help="How many edges the ball reaches out.")]


@command(light=True)
def ball(
    session: Session,
    name: Name,
    node: Annotated[str, Argument(metavar="NODE", help="The centre.")],
    radius: Radius,
    engine: Engine = "auto",
) -> None:
    """Find the nodes within a radius of a node, their boundary, and their cut.

    Example: graphnav ball facebook 4000 --radius 1
    """
    found = session.db[name].ball(node, radius, engine=engine)
    session.show(
        found,
        f"The ball of radius {radius} around {node} holds {counted(len(found.nodes), 'node')}, "
        f"{len(found.boundary):,} on its boundary. Its cut is {counted(found.cut, 'edge')}.",
        *wrapped(f"Nodes: {', '.join(found.nodes)}"),
        *wrapped(f"Boundary: {', '.join(found.boundary) or 'none'}"),
    )


@command(tables=True)
def power(session: Session, name: Name, radius: Radius, top: Top = None, engine: Engine = "auto") -> None:
    """Store every node's pulling power, the cut of its ball, and list them.

    Example: graphnav power facebook --radius 2 --top 5
    """
    powers = session.db[name].power(radius, engine=engine)
    if not powers["power"].any():
        session.note(
            [f"Every power is 0: no edge leaves any ball of radius {radius}. Try a smaller --radius."]
        )
    session.show_table(powers[:top])


@command(asks=True)
def grow(
    session: Session,
    name: Name,
    nodes: Annotated[int, Option(metavar="TOTAL", help="How many nodes in the end, the start's included.")],
    radius: Annotated[
        int | None, Option(metavar="K", help="The radius of pulling power. Needed unless extending.")
    ] = None,
    model: Annotated[
        Literal["a", "b"] | None,
        Option(
            case_sensitive=False, help="Link to the leader (a) or to a node of its shell (b). [default: a]"
        ),
    ] = None,
    choice: Annotated[
        Literal["max", "proportional"] | None,
        Option(case_sensitive=False, help="The strongest node leads, or one drawn by power. [default: max]"),
    ] = None,
    shell: Annotated[
        Literal["boundary", "sphere"] | None,
        Option(
            case_sensitive=False,
            help="Model b: the ball's boundary, or all at distance K. [default: boundary]",
        ),
    ] = None,
    links: Annotated[int | None, Option(metavar="M", help="Links from each newcomer. [default: 1]")] = None,
    seed: Annotated[int | None, Option(help="The seed of every random choice. [default: 0]")] = None,
    start: Annotated[
        str | None,
        Option(
            "--from", metavar="START", help="Grow a copy of this network. [default: a path of 2K + 2 nodes]"
        ),
    ] = None,
    extend: Annotated[bool, Option("--extend", help="Continue a grown network by its own rule.")] = False,
    replace: Replace = False,
    engine: Engine = "auto",
) -> None:
    """Grow a network by EvoCut.

    Example: graphnav grow evo --nodes 10000 --model a --radius 2 --choice proportional
    """
    network = session.db.grow(
        name,
        nodes=nodes,
        start=start,
        extend=extend,
        replace=replace,
        engine=engine,
        radius=radius,
        model=model,
        choice=choice,
        shell=shell,
        links=links,
        seed=seed,
    )
    show_stored(session, network)


@command(tables=True)
def attachment(
    session: Session,
    name: Name,
    time: Annotated[
        str | None,
        Option(
            metavar="PROPERTY",
            help="When each link, or else each node, appeared: numbers or dates. [default: a grown network's steps]",
        ),
    ] = None,
    radius: Annotated[
        int | None, Option(metavar="K", help="Try pulling power up to this radius. [default: 3]")
    ] = None,
    snapshots: Annotated[
        int | None,
        Option(
            metavar="COUNT", help="Measure the network this often. [default: at each arrival, if it is small]"
        ),
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the attachment rate, as .png, .svg or .pdf.")
    ] = None,
    replace: Replace = False,
) -> None:
    """Find which rule best predicts whom newcomers linked to.

    A rule's gain is how many times as likely as uniform choice it makes the choices of later newcomers. A node's
    pulling power at radius K is the number of edges that leave the nodes within K hops of it.

    Example: graphnav attachment evo --radius 2 --snapshots 20
    """
    from graphnav.formats.export.atomic import require_writable

    if plot:
        require_writable(plot, replace)
    found = session.db[name].attachment(time, radius=radius, snapshots=snapshots)
    session.note(found.notes)
    session.show_table(found.table, found.verdict)
    if plot:
        from graphnav.views.attachment_plot import plot_attachment
        from graphnav.views.style import new_figure, save_figure

        figure, [ax] = new_figure()
        plot_attachment(found, ax)
        save_figure(figure, plot)
        session.note([f"Wrote {plot}."])
