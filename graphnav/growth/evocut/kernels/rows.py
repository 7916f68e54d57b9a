"""Lists of nodes that a kernel can append to, and breadth-first search over them."""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper
from graphnav.core.graph import Counts, Indices

START, SIZE, ROOM = range(3)


class Rows(NamedTuple):
    """Many lists in one pool. A list that is full moves to the pool's end, with twice the room."""

    heads: Counts
    """The START, SIZE and ROOM of each list. The START of one spare list marks the pool's end."""
    pool: Indices

    @classmethod
    def empty(cls, rows: int, appends: int) -> "Rows":
        """Empty lists that can take `appends` entries between them."""
        # Doubling uses less than four times a list's final size.
        return cls(np.zeros((rows + 1, 3), np.int64), np.empty(4 * appends, np.int32))

    @classmethod
    def of(cls, rows: int, owners: Indices, entries: Indices, appends: int = 0) -> "Rows":
        """Put each entry in its owner's list, in the order given."""
        lists = cls.empty(rows, 2 * len(entries) + appends)
        sizes = np.bincount(owners)
        lists.heads[: len(sizes)] = np.column_stack([np.cumsum(sizes) - sizes, sizes, sizes])
        lists.heads[rows, START] = len(entries)
        lists.pool[: len(entries)] = entries[np.argsort(owners, kind="stable")]
        return lists


@helper
def size(rows: Rows, row: int) -> int:
    return int(rows.heads[row, SIZE])


@helper
def entry(rows: Rows, row: int, place: int) -> int:
    return int(rows.pool[rows.heads[row, START] + place])


@helper
def append(rows: Rows, row: int, node: int) -> None:
    heads, pool = rows
    length = heads[row, SIZE]
    if length == heads[row, ROOM]:
        end = heads[-1, START]
        for place in range(length):
            pool[end + place] = pool[heads[row, START] + place]
        heads[row, START], heads[row, ROOM] = end, max(1, 2 * length)
        heads[-1, START] += heads[row, ROOM]
    pool[heads[row, START] + length] = node
    heads[row, SIZE] += 1


@helper
def remove(rows: Rows, row: int, node: int) -> None:
    """Take a node out of a list that holds it, and keep the order of the rest."""
    heads, pool = rows
    heads[row, SIZE] -= 1
    passed = False
    for place in range(heads[row, START], heads[row, START] + heads[row, SIZE]):
        passed |= pool[place] == node
        pool[place] = pool[place + passed]


class Search(NamedTuple):
    """What the last search found."""

    found: Indices
    """The nodes of the ball, nearest first. The last cell holds their number."""
    distance: Indices
    """By node; -1 outside the ball."""
    arrivals: Indices
    """By node of the ball: how many edges reach it from the ring before."""

    @classmethod
    def among(cls, nodes: int) -> "Search":
        return cls(np.zeros(nodes + 1, np.int32), np.full(nodes, -1, np.int32), np.zeros(nodes, np.int32))


@helper
def search_ball(neighbours: Rows, centre: int, radius: int, search: Search) -> int:
    """Find the nodes within `radius` edges of `centre`, and return their number."""
    found, distance, arrivals = search
    for place in range(found[-1]):
        distance[found[place]] = -1
    found[0], distance[centre], arrivals[centre] = centre, 0, 1
    done, count = 0, 1
    while done < count and distance[found[done]] < radius:
        node = found[done]
        further = distance[node] + 1
        for place in range(size(neighbours, node)):
            other = entry(neighbours, node, place)
            if distance[other] < 0:
                found[count], distance[other], arrivals[other] = other, further, 0
                count += 1
            arrivals[other] += distance[other] == further
        done += 1
    found[-1] = count
    return count
