"""What a caller asks of a path, and what that comes to on one network. It imports nothing heavy."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from graphnav.navigation.filters import Filter

HOPS, GEO = "hops", "geo"


class RouteOptions(TypedDict, total=False):
    """The keywords that every route question takes. See Request."""

    weight: str | None
    directed: bool | None
    by: str | None
    avoid: Iterable[object]
    where: Iterable[str]
    where_node: Iterable[str]
    seed: int
    engine: str


@dataclass
class Request:
    """The options as the caller gave them. None leaves the choice to the network."""

    strategy: str = "shortest"
    weight: str | None = None
    directed: bool | None = None
    by: str | None = None
    avoid: Iterable[object] = ()
    where: Iterable[str] = ()
    where_node: Iterable[str] = ()
    seed: int = 0
    engine: str = "auto"

    def __post_init__(self) -> None:
        self.avoid, self.where, self.where_node = map(_listed, (self.avoid, self.where, self.where_node))


@dataclass(frozen=True)
class Metric:
    """Which links a path may take, and what each costs."""

    directed: bool = False
    weight: str = HOPS
    """HOPS, GEO or a stored link property."""
    link_filters: tuple[Filter, ...] = ()
    node_filters: tuple[Filter, ...] = ()
    avoided: tuple[int, ...] = ()

    @property
    def is_filtered(self) -> bool:
        return bool(self.link_filters or self.node_filters or self.avoided)

    def __str__(self) -> str:
        return f"{self.weight}, {'directed' if self.directed else 'undirected'}"


def _listed(given: object) -> list[str]:
    """One value may stand for a list of one."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [] if given is None else [str(given)]
    return list(map(str, given))
