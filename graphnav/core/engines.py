"""Which engine does a job."""

from graphnav.errors import require_one_of

ENGINES = ("auto", "cypher", "memory")


def choose_engine(engine: str, *, small: bool) -> str:
    """Resolve "auto": Cypher for a small job, where reading the whole network would cost more than it saves."""
    require_one_of("engine", engine, ENGINES)
    if engine == "auto":
        return "cypher" if small else "memory"
    return engine
