"""What column titles mean: which two name the ends of an edge, and whether a row is titles at all."""

import re
from collections.abc import Sequence

_ENDS = [
    (
        "source|src|from|origin|orig|start|sender|tail",
        "target|tgt|trg|dst|dest|destination|to|end|receiver|recipient|head|sink",
    ),
    ("parent", "child"),
    ("follower", "followee|followed"),
    ("citing", "cited"),
    ("ego", "alter"),
]
_THING = "(link|edge|node|vertex|id|name|label|key|code|user|airport|station|city|page|index)*"
_COMMON = re.compile(
    f"{_THING}|weight|value|count|type|time|timestamp|date|year|distance|length|cost|rating|score|sign|group"
    "|person|friend|author|coauthor|paper|actor|movie|item|product|gene|protein|employee|manager|neighbou?r"
)
_DECIMAL = re.compile(r"[-+]?([0-9]++[.,]?[0-9]*+|\.[0-9]++)([eE][-+]?[0-9]++)?")


def is_number(cell: str) -> bool:
    return bool(_DECIMAL.fullmatch(cell))


def named_ends(titles: Sequence[str]) -> tuple[int, int] | None:
    """The columns whose titles say source and target, such as "From" and "To" or "src_id" and "dst_id"."""
    words = [_word(title) for title in titles]
    if "source" in words and "target" in words:
        return words.index("source"), words.index("target")
    for source, target in _ENDS:
        # A bare word such as "from" goes before a compound such as "from_name".
        for thing in ("", _THING):
            sources, targets = (
                [at for at, word in enumerate(words) if re.fullmatch(f"{thing}({end}){thing}", word)]
                for end in (source, target)
            )
            if sources and targets:
                return sources[0], targets[0]
    return None


def twin_ends(titles: Sequence[str]) -> tuple[int, int] | None:
    """The first columns whose titles differ only in a last 1 and 2, or A and B, as in "id_1" and "id_2"."""
    words = [_word(title) for title in titles]
    for at, word in enumerate(words):
        twin = word[:-1] + {"1": "2", "a": "b"}.get(word[-1:], "?")
        if word[:-1].isalpha() and twin in words:
            return at, words.index(twin)
    return None


def is_common_title(cell: str) -> bool:
    return bool(_word(cell) and _COMMON.fullmatch(_word(cell)))


def _word(title: str) -> str:
    return re.sub(r"[\W_]+", "", title[:60].casefold())
