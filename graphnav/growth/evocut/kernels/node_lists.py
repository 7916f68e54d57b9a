"""Lists of nodes that a kernel can append to, and breadth-first search over them."""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper
from graphnav.core.graph import Counts, Indices

START, SIZE, CAPACITY = range(3)


class NodeLists(NamedTuple):
    """Dynamic arrays in one pool. A full list moves to the pool's end, with twice the capacity."""

    headers: Counts
    """The START, SIZE and CAPACITY of each list. The START of one spare list marks the pool's end."""
    pool: Indices

    @classmethod
    def empty(cls, count: int, appends: int) -> "NodeLists":
        """Empty lists that can take `appends` entries between them."""
        # Doubling uses less than four times a list's final size.
        return cls(np.zeros((count + 1, 3), np.int64), np.empty(4 * appends, np.int32))

    @classmethod
    def of(cls, count: int, owners: Indices, entries: Indices, appends: int = 0) -> "NodeLists":
        """Put each entry in its owner's list, in the order given."""
        lists = cls.empty(count, 2 * len(entries) + appends)
        sizes = np.bincount(owners)
        lists.headers[: len(sizes)] = np.column_stack([np.cumsum(sizes) - sizes, sizes, sizes])
        lists.headers[count, START] = len(entries)
        lists.pool[: len(entries)] = entries[np.argsort(owners, kind="stable")]
        return lists


@helper
def size(lists: NodeLists, owner: int) -> int:
    return int(lists.headers[owner, SIZE])


@helper
def item(lists: NodeLists, owner: int, place: int) -> int:
    return int(lists.pool[lists.headers[owner, START] + place])


@helper
def append(lists: NodeLists, owner: int, node: int) -> None:
    headers, pool = lists
    length = headers[owner, SIZE]
    if length == headers[owner, CAPACITY]:
        end = headers[-1, START]
        for place in range(length):
            pool[end + place] = pool[headers[owner, START] + place]
        headers[owner, START], headers[owner, CAPACITY] = end, max(1, 2 * length)
        headers[-1, START] += headers[owner, CAPACITY]
    pool[headers[owner, START] + length] = node
    headers[owner, SIZE] += 1


@helper
def remove(lists: NodeLists, owner: int, node: int) -> None:
    """Take a node out of a list that holds it, and keep the order of the rest."""
    headers, pool = lists
    headers[owner, SIZE] -= 1
    passed = False
    for place in range(headers[owner, START], headers[owner, START] + headers[owner, SIZE]):
        passed |= pool[place] == node
        pool[place] = pool[place + passed]


class BallSearch(NamedTuple):
    """What the last search found."""

    found: Indices
    """The nodes of the ball, nearest first. The last cell holds their number."""
    distance: Indices
    """By node; -1 outside the ball."""
    arrivals: Indices
    """By node of the ball: how many edges reach it from the ring before."""

    @classmethod
    def allocate(cls, nodes: int) -> "BallSearch":
        return cls(np.zeros(nodes + 1, np.int32), np.full(nodes, -1, np.int32), np.zeros(nodes, np.int32))


@helper
def search_ball(neighbours: NodeLists, centre: int, radius: int, search: BallSearch) -> int:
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
            other = item(neighbours, node, place)
            if distance[other] < 0:
                found[count], distance[other], arrivals[other] = other, further, 0
                count += 1
            arrivals[other] += distance[other] == further
        done += 1
    found[-1] = count
    return count
