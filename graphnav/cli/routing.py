"""What the commands that ask route questions share: their options, and their tables."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from graphnav.cli.options import Directed, Weight
from graphnav.core.words import counted
from graphnav.errors import NotFoundError
from graphnav.navigation.strategies import STRATEGIES

if TYPE_CHECKING:
    import pandas as pd

    StrategyName = str
else:
    StrategyName = Literal[*STRATEGIES]

Strategy = Annotated[
    StrategyName | None, Option(case_sensitive=False, help="How to find the way. [default: shortest]")
]

_OPTIONS = {
    "weight": Weight,
    "directed": Directed,
    "by": Annotated[str | None, Option(metavar="PROPERTY", help="Give nodes by this property.")],
    "avoid": Annotated[
        list[str] | None, Option(metavar="NODE", help="Do not pass through this node. Repeatable.")
    ],
    "where": Annotated[
        list[str] | None, Option(metavar="FILTER", help="Take only such links: 'airline=BA'. Repeatable.")
    ],
    "where_node": Annotated[
        list[str] | None, Option(metavar="FILTER", help="Pass only through such nodes. Repeatable.")
    ],
}


def with_route_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared options in place of its `**options`."""
    *own, _ = inspect.signature(function).parameters.values()
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in _OPTIONS.items()
    ]
    function.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    return function


def print_json(tables: Iterable["pd.DataFrame"]) -> None:
    """Print tables as one list, each as it comes."""
    opening = "["
    for table in tables:
        sys.stdout.write(
            opening + table.to_json(orient="records", force_ascii=False, double_precision=15)[1:-1]
        )
        opening = ","
    print("]")


class UnknownNames:
    """Watches the tables of a batch for rows with an `error`, which make the command fail once all are printed."""

    def __init__(self) -> None:
        self._errors: list[str] = []

    def watch(self, tables: Iterable["pd.DataFrame"]) -> Iterator["pd.DataFrame"]:
        for table in tables:
            if "error" in table:
                self._errors += table["error"].dropna().tolist()
            yield table

    def require_none(self) -> None:
        if self._errors:
            raise NotFoundError(
                f"{counted(len(self._errors), 'row')} could not be answered. {self._errors[0]}"
            )
