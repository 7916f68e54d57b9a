"""Balls and pulling power, worked out inside the database."""

from graphnav.core.batches import in_threads, spans
from graphnav.growth.evocut.timed_batches import in_timed_batches
from graphnav.store.connection import SESSIONS, Connection
from graphnav.store.snapshot import Snapshot

# Each batch collects the whole network into lists, and each step copies the ball. Past these limits that is slower.
MAX_LISTED_SIZE, MAX_LISTED_RADIUS = 700_000, 8


def find_ball(snapshot: Snapshot, centre: int, radius: int) -> tuple[list[str], list[str], int]:
    """The names in a ball, the names on its boundary, and its cut."""
    members = sorted(snapshot.read("growth/ball", centre=centre, radius=radius)[0]["members"])
    leaving = {name: links for _, _, name, links in members}
    return list(leaving), [name for name, links in leaving.items() if links], sum(leaving.values())


def pulling_powers(connection: Connection, network: str, nodes: int, edges: int, radius: int) -> list[int]:
    """Every node's power, by index."""
    listed = nodes + edges <= MAX_LISTED_SIZE and radius <= MAX_LISTED_RADIUS
    query = "growth/powers_from_lists" if listed else "growth/powers"
    powers: list[int] = []

    def measure(begin: int, end: int) -> int:
        def read(span: slice) -> list[int]:
            batch = {"first": begin + span.start, "stop": begin + span.stop}
            found: list[int] = connection.read(query, network=network, radius=radius, **batch)[0][0]
            return found

        for found in in_threads(read, spans(end - begin, -((begin - end) // SESSIONS)), SESSIONS):
            powers.extend(found)
        return end

    in_timed_batches("Measuring power", range(nodes), measure, seconds=1.2, most=50_000)
    return powers
