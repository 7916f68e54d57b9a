"""A view's query as one text, with its parameters written in, since a link to Browser cannot carry any."""

import re
from collections.abc import Mapping, Sequence

from graphnav.store.connection import query_text


class Code(str):
    """Cypher, which is written into a query as it is. Any other text is quoted."""


Value = str | float | None | Sequence["Value"]


def view_query(
    view: str, parameters: Mapping[str, Value], columns: Mapping[str, str], *, drawn: bool, show: str | None
) -> str:
    """The query that draws a view, or only tabulates it. `columns` gives each title's key in the view's arrows."""
    arcs = filled("arcs", {"node": Code("node"), "entry": Code("entry")})
    cells = (
        f"row.{key} AS {title}" if key == "source" else f"coalesce(row.{key},'-') AS {title}"
        for title, key in columns.items()
    )
    return filled(
        "drawing" if drawn else "table",
        {
            "view": filled(view, {**parameters, "arcs": Code(f"COLLECT{{{arcs}}}")}),
            "columns": Code(",".join(cells)),
            "show": show,
            "patterns": ["#,##0.000", "0.000#", "0.000##"],  # As text they are escaped: a link ends at any #.
            "hotspots": view not in ("ball", "growth"),
        },
    )


def filled(name: str, parameters: Mapping[str, Value]) -> Code:
    """`cypher/views/<name>.cypher` with values for its parameters, and without comments or needless spaces."""
    lines = (line.strip() for line in query_text(f"views/{name}").splitlines())
    code = " ".join(line for line in lines if not line.startswith("//"))
    code = re.sub(r"('[^']*')| ?([][(){},:|=+*/<>-]) ?", lambda found: found[1] or found[2], code)
    return Code(re.sub(r"\$(\w+)", lambda found: literal(parameters[found[1]]), code))


def literal(value: Value) -> str:
    """A value as Cypher. Text holds nothing that a link, Browser or a web page gives a meaning to."""
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        # Cypher decodes \uXXXX before it looks for the end of a string, so these two need the backslash as well.
        quoted = re.sub(r"['\\]", r"\\\g<0>", value)
        return "'" + re.sub(r"[^\w .,:()'\\-]", _unicode_escape, quoted) + "'"
    if isinstance(value, Sequence):
        return f"[{','.join(map(literal, value))}]"
    return "null" if value is None else str(value).lower()


def _unicode_escape(character: re.Match[str]) -> str:
    return "\\u" + character[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u")
