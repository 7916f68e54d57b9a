"""What a reproduction produces: figures with their data, and claims judged by what was measured."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from graphnav.core.progress import log
from graphnav.views.style import save_figure


@dataclass(frozen=True)
class Claim:
    """One row of the closing table."""

    claim: str
    measured: str
    verdict: str

    @classmethod
    def judged(cls, claim: str, measured: str, cases: Iterable[object]) -> "Claim":
        """Judge by the cases that were tried, each true where the claim was borne out.

        The claim "holds" in nine cases of ten or more, since a statistical test errs now and then. It
        "fails" in under a third, and "partly holds" in between. Without a case it is "untested".
        """
        outcomes = [bool(case) for case in cases]
        if not outcomes:
            return cls(claim, measured, "untested")
        share = sum(outcomes) / len(outcomes)
        return cls(claim, measured, "holds" if share >= 0.9 else "fails" if share < 1 / 3 else "partly holds")


@dataclass(frozen=True)
class Study:
    """The settings of one reproduction. Its files are named after the paper, so papers can share a folder."""

    paper: str
    folder: Path
    quick: bool
    seed: int

    def save(self, name: str, figure: Figure, data: pd.DataFrame) -> None:
        """Write a figure as PNG and its data as CSV under one name. Both carry the seed."""
        picture = self.folder / f"{self.paper}-{name}.png"
        stamp = f"seed {self.seed}, {'quick' if self.quick else 'full'} run"
        figure.supxlabel(stamp, x=0.99, ha="right", fontsize="x-small")
        save_figure(figure, picture)
        self.save_table(name, data)
        log.info(f"Wrote {picture} and its CSV.")

    def save_table(self, name: str, data: pd.DataFrame) -> None:
        """Write a table as CSV, without its index and with the run's seed as the last column."""
        data.assign(seed=self.seed).to_csv(self.folder / f"{self.paper}-{name}.csv", index=False)


def counted_claim(claim: str, cases: Sequence[bool], detail: str, of: str = "runs") -> Claim:
    """A claim whose measurement opens with how many cases bore it out."""
    return Claim.judged(claim, f"{sum(cases)} of {len(cases)} {of}; {detail}", cases)


def value_range(values: Iterable[float | None], form: str = ",.0f") -> str:
    """The range of some measurements in words, such as "2 to 25"."""
    known = [value for value in values if value is not None]
    return " to ".join(dict.fromkeys(format(end(known), form) for end in (min, max))) if known else "none"
