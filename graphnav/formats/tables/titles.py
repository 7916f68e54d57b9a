"""What column titles mean: the ends of an edge, a kind of node, or an attribute."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import product

_ENDS = {
    "source": "target",
    "source|src|from|origin|orig|start|sender|tail": (
        "target|tgt|trg|dst|dest|destination|to|end|receiver|recipient|head|sink"
    ),
    "parent|follower|citing|ego": "child|followee|followed|cited|alter",
}
KEYS = (
    "link|edge|node|vertex|n?id|name|label|key|code|index|entrez"
    "|user|airport|station|city|page|gene|protein|interactor"
)
ROLES = "|".join([*_ENDS, *_ENDS.values(), "node|other|neighbou?r|next|previous|related|linked|reference"])
PEOPLE = (
    "user|person|customer|member|student|author|coauthor|actor|player|employee|manager|boss|friend|contact"
    "|following|buyer|seller|reviewer|voter|patient|director"
)
THINGS = (
    "item|movie|film|product|book|song|track|game|paper|article|post|course|event|group|club|tag|business"
    "|drug|disease|gene|plant|pollinator|word|document|category|venue|company|board"
)
KINDS = f"{KEYS}|{PEOPLE}|{THINGS}"
ATTRIBUTES = ".*weight.*|value|count|type|time|timestamp|date|year|distance|length|cost|rating|score|sign"


def word(title: str) -> str:
    """A title's letters and digits in lower case, without what it has in brackets."""
    return re.sub(r"\(.*?\)|[\W_]", "", unicodedata.normalize("NFKC", title[:60]).casefold())


def means(title: str, *meanings: str) -> bool:
    """Whether a title is one of these words, alone or with a key, as in "src_id"."""
    return bool(re.fullmatch(f"({KEYS})*({'|'.join(meanings)})s?({KEYS})*", word(title)))


def named_ends(titles: Sequence[str]) -> tuple[int, int] | None:
    """The columns whose titles say source and target, such as "From" and "To" or "src_id" and "dst_id"."""
    words = {at: word(title) for at, title in enumerate(titles) if not title.isdecimal()}
    # A bare word such as "from" goes before a compound such as "from_name".
    for ends, key in product(_ENDS.items(), ("", f"({KEYS})*")) if words else ():
        sources, targets = (
            [at for at in words if re.fullmatch(f"{key}({end}){key}", words[at])] for end in ends
        )
        if sources and targets:
            return sources[0], targets[0]
    return None


def paired_titles(titles: Sequence[str]) -> tuple[int, int] | None:
    """The first columns whose titles differ only in a last 1 and 2, or A and B, as in "id_1" and "id_2"."""
    words = list(map(word, titles[:50]))
    for at, (stem, last) in enumerate((text[:-1], text[-1:]) for text in words):
        twin = stem + {"1": "2", "a": "b"}.get(last, "?")
        # Further along, twins such as "lat1" and "lat2" are attributes.
        if stem.isalpha() and twin in words and (means(stem, KEYS) or (at, words.index(twin)) == (0, 1)):
            return at, words.index(twin)
    return None
