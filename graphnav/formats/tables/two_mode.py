"""Tables whose two columns name different kinds of node, so that user 1 is not film 1."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.formats.raw_graph import Positions, RawGraph
from graphnav.formats.tables.headers import named_ends, paired_titles
from graphnav.formats.tables.table import Table

# Two words for people may name one kind of node, as may any word beside a role.
_PEOPLE = (
    "user|person|customer|member|student|author|coauthor|actor|player|employee|manager|boss|friend|contact|"
    "follower|following|followed|sender|receiver|buyer|seller|reviewer|voter|patient|director"
)
_THINGS = (
    "item|movie|film|product|book|song|track|game|paper|article|post|course|event|group|club|tag|business"
    "|drug|disease|gene|plant|pollinator|word|document|category|venue|company|board"
)
_ROLES = "node|other|neighbou?r|parent|next|previous|related|linked|cited|reference|(src|dst|from|to|source|target).*"


def require_one_mode(table: Table, ends: tuple[int, int], raw: RawGraph) -> None:
    """Ask where the titles name two kinds of thing and the columns share ids."""
    titles = [table.titles[at] for at in ends]
    words = [re.sub(r"[\W_]", "", title.casefold()) for title in titles]
    kinds = [re.sub("s?(id|no|number)?$", "", word, count=1) for word in words]
    people, things, roles = (
        sum(bool(re.fullmatch(known, kind)) for kind in kinds) for known in (_PEOPLE, _THINGS, _ROLES)
    )
    two_ids = (
        all(word.endswith("id") for word in words) and kinds[0] not in kinds[1] and kinds[1] not in kinds[0]
    )
    if (
        named_ends(titles)
        or paired_titles(titles)
        or not (
            (people + things == 2 and people < 2 and kinds[0] != kinds[1])
            or (two_ids and people < 2 and not roles)
        )
    ):
        return
    if (shared := np.isin(raw.sources, raw.targets)).any():
        name = raw.names[raw.sources[shared.argmax()]]
        raise table.error(
            f"is {titles[0]} {name!r} the same node as {titles[1]} {name!r}? "
            "Say --two-mode if the columns hold two kinds of node, or --one-mode if they hold one.",
            shared.argmax(),
        )


def modes_of(table: Table, ends: tuple[int, int]) -> tuple[str, str]:
    """What the two kinds are called: by the columns' titles, if those tell."""
    source, target = (table.titles[at] for at in ends)
    telling = table.has_titles and source != target and not named_ends([source, target])
    return (source, target) if telling else ("left", "right")


def as_two_mode(raw: RawGraph, modes: tuple[str, str], *listed: Positions) -> RawGraph:
    """Make separate nodes of sources and targets, named MODE:NAME. `listed` are each mode's nodes, if known."""
    known = [2 * nodes + side for side, nodes in enumerate(listed)]
    ends = np.column_stack([2 * raw.sources, 2 * raw.targets + 1]).ravel()
    positions, keys = pd.factorize(np.concatenate([*known, ends]))
    positions = positions[len(positions) - len(ends) :]
    kinds = np.array(modes, object)[keys % 2].tolist()
    names = [f"{mode}:{raw.names[key // 2]}" for mode, key in zip(kinds, keys.tolist(), strict=True)]
    example = f", with names such as {names[0]!r} and {names[-1]!r}" if names else ""
    return replace(
        raw.noting(f"The network is two-mode{example}."),
        names=names,
        sources=positions[::2],
        targets=positions[1::2],
        node_attributes=pd.DataFrame({"mode": kinds}),
    )
