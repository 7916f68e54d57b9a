"""The company of section 9: at radius 3, do new customers reach the front line rather than the CEO?"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from graphnav.growth.evocut import GrowthRule, grow_graph
from graphnav.growth.models import generate_graph
from graphnav.papers.evocut.sweep import leaders_of
from graphnav.papers.findings import Claim, Study
from graphnav.views.style import COLOURS, MUTED, new_figure

_LEVELS = ("CEO", "Vice-presidents", "Managers", "Front line", "Any customer")
_RADIUS, _NEWCOMERS = 3, 1000
# The paper's text gives the levels. Two reports to each person is our choice.
_STAFF = 2 ** (_RADIUS + 1) - 1
_COMPANIES = {"no customers yet": _STAFF, "16 customers already": _STAFF + 16}


def examine(study: Study) -> Iterator[Claim]:
    title = f"Whom do {_NEWCOMERS:,} new customers link to? The models as printed, k = {_RADIUS}"
    figure, panels = new_figure(2, 2, title=title)
    tables = []
    for ax, (model, company) in zip(panels, product("ab", _COMPANIES), strict=True):
        table = _serve_customers(
            _COMPANIES[company], GrowthRule(model=model, radius=_RADIUS, seed=study.seed)
        )
        tables.append(table.assign(model=model.upper(), company=company))
        _draw_company(ax, table)
        ax.set_title(f"Model {model.upper()}, {company}")
        if model == "b":
            joined = table.groupby("level")["newcomers_linked"].sum() / _NEWCOMERS
            led = table["newcomers_led"][0] / _NEWCOMERS
            yield Claim.judged(
                f"§9 In a company with {company}, the CEO leads Model B and newcomers meet the front line",
                f"the CEO leads {led:.0%} of newcomers; {joined['Front line']:.0%} link to the front line, "
                f"{joined['Managers']:.0%} to managers, {joined['Vice-presidents']:.0%} to vice-presidents",
                [led > 0.5 and joined["Front line"] > 0.5],
            )
    study.save("company", figure, pd.concat(tables))


def _serve_customers(size: int, rule: GrowthRule) -> pd.DataFrame:
    """Count the newcomers that each member of staff led and took. The last row is all customers together."""
    grown = grow_graph(generate_graph("tree", size), size + _NEWCOMERS, rule)
    leaders = leaders_of(grown)
    targets = np.minimum(grown.sources, grown.targets)[-_NEWCOMERS:]
    led, linked = (np.bincount(nodes.clip(max=_STAFF), minlength=_STAFF + 1) for nodes in (leaders, targets))
    people = range(_STAFF + 1)
    levels = [_LEVELS[(person + 1).bit_length() - 1] for person in people]
    return pd.DataFrame({"node": people, "level": levels, "newcomers_led": led, "newcomers_linked": linked})


def _draw_company(ax: Axes, table: pd.DataFrame) -> None:
    depths = table["level"].map(_LEVELS.index).to_numpy()
    across = (table["node"].to_numpy() + 1.5) / 2.0**depths - 1
    across[_STAFF] = 0.5
    for person in range(1, _STAFF):
        pair = [person, (person - 1) // 2]
        ax.plot(across[pair], depths[pair], color=MUTED, linewidth=0.8, zorder=1)
    linked = table["newcomers_linked"].to_numpy()
    ax.scatter(across, depths, np.where(linked, 430, 40), np.where(linked, COLOURS[0], MUTED))
    for person in np.flatnonzero(linked).tolist():
        ax.text(
            across[person], depths[person], linked[person], color="white", ha="center", va="center", size=8
        )
    leader = int(table["newcomers_led"].argmax())
    ax.scatter(across[leader], depths[leader], 700, "none", edgecolors=COLOURS[1], linewidths=2)
    ax.set_yticks(range(len(_LEVELS)), _LEVELS)
    ax.set(xticks=[], xlim=(0, 1), ylim=(len(_LEVELS) - 0.5, -0.5))
    ax.set_xlabel("Numbers: links gained. Ring: most frequent leader.", size="small")
    ax.spines[:].set_visible(False)
