"""Commands that fit degrees, and hold a network against the growth models."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Name, Replace, Seed
from graphnav.cli.session import Session


@command(tables=True)
def degrees(
    session: Session,
    names: Annotated[list[str], Argument(metavar="NETWORK...", help="One network or several.")],
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw them, as .png, .svg or .pdf.")] = None,
    distribution: Annotated[bool, Option("--distribution", help="Print the nodes of each degree.")] = False,
    seed: Seed = 0,
    replace: Replace = False,
) -> None:
    """Fit degree distributions, and say what they are.

    Example: graphnav degrees facebook --plot degrees.png
    """
    import pandas as pd

    from graphnav.formats.export.atomic import require_writable

    if plot:
        require_writable(plot, replace)
    networks = [session.db[name] for name in names]
    fits = {network.name: network.degrees(seed=seed) for network in networks}
    if plot:
        from graphnav.views.degree_plot import plot_degrees
        from graphnav.views.style import new_figure, save_figure

        figure, [ax] = new_figure()
        plot_degrees(fits, ax)
        save_figure(figure, plot)
        session.note([f"Wrote {plot}."])
    verdicts = [f"{name}: {fit.verdict}" for name, fit in fits.items()]
    if distribution:
        counts = pd.concat({name: fit.distribution for name, fit in fits.items()}, names=["name", None])
        session.show_table(counts.reset_index(level="name"), *verdicts)
    elif session.json:
        session.show([{"name": name} | vars(fit) for name, fit in fits.items()])
    else:
        rows = [(name, fit.alpha, fit.xmin, fit.tail, fit.p) for name, fit in fits.items()]
        table = pd.DataFrame(rows, columns=["name", "alpha", "xmin", "tail", "p"])
        session.show_table(table.astype({"alpha": float, "xmin": "Int64", "p": float}), *verdicts)


@command(tables=True)
def compare(
    session: Session,
    name: Name,
    seeds: Annotated[int, Option(metavar="COUNT", help="Runs of each model.")] = 3,
    seed: Seed = 0,
) -> None:
    """Ask whether EvoCut, or an older model, explains a network.

    Example: graphnav compare scale-free --seeds 2
    """
    comparison = session.db[name].compare(seeds=seeds, seed=seed)
    session.show_table(comparison.table, comparison.verdict)
