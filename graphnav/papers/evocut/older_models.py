"""EvoCut beside BA, DMS, SPSK and AKR."""

from collections.abc import Iterator

import pandas as pd

from graphnav.core.graph import Counts
from graphnav.growth.comparison.measures import degree_gap
from graphnav.growth.fitting import DegreeFit
from graphnav.growth.models import generate_graph
from graphnav.papers.evocut.large_radii import judge_stretched
from graphnav.papers.evocut.sweep import LARGE_RADII, GrownNetwork, fit_for, select, sweep_size, title_of
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.views.degree_plot import plot_degrees
from graphnav.views.style import new_figure

_REPEATS = 10
_ALIKE = 0.1


def examine(study: Study, sweep: list[GrownNetwork]) -> Iterator[Claim]:
    def repeats(model: str, nodes: int = sweep_size(study), **parameters: float) -> list[Counts]:
        seeds = range(study.seed, study.seed + _REPEATS)
        return [generate_graph(model, nodes, seed=seed, **parameters).degrees for seed in seeds]

    # Each has mean degree 2, like EvoCut's trees, except AKR: its graph is complete.
    networks = {
        "BA": repeats("ba", links=1),
        "DMS": repeats("dms", links=1, attractiveness=0.5),
        "SPSK": repeats("spsk", deletion=0.7, mutation=0.4),
        "AKR": repeats("akr", 200 if study.quick else 1000),
    }
    fits = {model: [fit_for(study, degrees) for degrees in each] for model, each in networks.items()}

    for section, model in [("§1", "BA"), ("§2.1", "DMS"), ("§2.2", "AKR"), ("§2.3", "SPSK")]:
        exponents = [fit.alpha for fit in fits[model] if fit.scale_free]
        ends = value_range(end for degrees in networks[model] for end in (degrees.min(), degrees.max()))
        detail = f"exponent {value_range(exponents, '.2f')}" if exponents else f"degrees {ends}"
        yield counted_claim(
            f"{section} {model} gives a power law", [fit.scale_free for fit in fits[model]], detail
        )

    dms_start = max(fit.xmin or 0 for fit in fits["DMS"])
    for variant in ("B max", "B proportional sphere"):
        runs = [network.fit for network in select(sweep, variant) if network.radius]
        starts = [fit.xmin if fit.scale_free else None for fit in runs]
        yield counted_claim(
            f"§8.1 The power law of {title_of(variant)} starts at a lower degree than that of DMS",
            [start is not None and start < dms_start for start in starts],
            f"starting degree: {value_range(starts)}, against {value_range(fit.xmin for fit in fits['DMS'])}",
        )

    yield judge_stretched(study, "§8.3 SPSK", networks["SPSK"])
    # SPSK leaves many nodes without a link, and a log-log plot does not show those.
    linked = networks["SPSK"][0][networks["SPSK"][0] > 0]
    for variant in ("A max", "A proportional"):
        gaps = [degree_gap(network.degrees, linked) for network in select(sweep, variant, radii=LARGE_RADII)]
        yield counted_claim(
            f"§8.3 At large k, {title_of(variant)} has degrees like those of SPSK",
            [gap <= _ALIKE for gap in gaps],
            f"degree gap {value_range(gaps, '.2f')}, where {_ALIKE} or less is alike",
        )

    _draw(study, sweep, {model: each[0] for model, each in fits.items()})


def _draw(study: Study, sweep: list[GrownNetwork], fits: dict[str, DegreeFit]) -> None:
    figure, panels = new_figure(2, 2, title="The older models beside EvoCut (grown from a 10 × 10 grid)")
    partners = {
        "BA": (0, "A max", "A proportional"),
        "DMS": (2, "B max", "B proportional sphere"),
        "SPSK": (10, "A max", "A proportional"),
        "AKR": (2, "A max", "B max"),
    }
    tables: dict[tuple[str, int, str], pd.DataFrame] = {}
    for ax, (model, (radius, *variants)) in zip(panels, partners.items(), strict=True):
        grown = select(sweep, *variants, radii=[radius], starts=["grid"])
        shown = {model: fits[model]} | {title_of(network.variant): network.fit for network in grown}
        plot_degrees(shown, ax).set_title(f"{model} and EvoCut at k = {radius}")
        tables |= {(model, radius, name): fit.distribution for name, fit in shown.items()}
    table = pd.concat(tables, names=["panel", "radius", "network", "row"]).droplevel("row").reset_index()
    study.save("older-models", figure, table)
