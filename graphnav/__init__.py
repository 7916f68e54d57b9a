"""Learn, navigate and grow networks that live in Neo4j.

>>> import graphnav, networkx
>>> with graphnav.connect() as db:
...     net = db.load(networkx.les_miserables_graph(), name="novel")
...     net.learn(seed=1)
...     print(net.path("Napoleon", "Gavroche"))
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphnav.errors import (
    ConflictError,
    GraphnavError,
    InputError,
    NetworkChangedError,
    NoPathError,
    NotFoundError,
    NotLearnedError,
    ServerError,
)

if TYPE_CHECKING:
    from graphnav.database import Database, connect
    from graphnav.network import Network
    from graphnav.papers.reproduction import reproduce
    from graphnav.server.managed import ManagedServer

__all__ = [
    "ConflictError",
    "Database",
    "GraphnavError",
    "InputError",
    "ManagedServer",
    "Network",
    "NetworkChangedError",
    "NoPathError",
    "NotFoundError",
    "NotLearnedError",
    "ServerError",
    "connect",
    "reproduce",
]

# These load the driver or NumPy, so they wait until they are asked for.
_LAZY = {
    "Database": "database",
    "ManagedServer": "server.managed",
    "Network": "network",
    "connect": "database",
    "reproduce": "papers.reproduction",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'graphnav' has no attribute {name!r}")
    return getattr(import_module(f"graphnav.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
