"""Which format a file is in: what its content shows, or else what its suffix says."""

import re

from graphnav.errors import require_one_of
from graphnav.formats.files import File

TABLES = ("edgelist", "csv", "tsv", "konect")
# The module that reads each of the other formats.
READERS = {
    "graphml": "graphml",
    "gexf": "gexf",
    "gml": "gml",
    "pajek": "pajek",
    "mtx": "matrix_market",
    "metis": "metis",
    "dimacs": "dimacs",
    "tntp": "tntp",
    "json": "node_link",
    "networkx": "dict_lists",
}
FORMATS = (*TABLES, *READERS)

_ALIASES = {
    "matrixmarket": "mtx",
    "nodelink": "json",
    "net": "pajek",
    "edges": "edgelist",
    "snap": "edgelist",
}
_SUFFIXES = {
    **{f".{name}": name for name in FORMATS},
    ".paj": "pajek",
    ".mm": "mtx",
    ".graph": "metis",
    ".mgraph": "metis",
    ".gr": "dimacs",
}
_LINE = r"[^\r\n]*+[\r\n]\s*+"
_OPENINGS = {
    "graphml": r"(?s)<(?=[?!\w]).*?(?<=[<:\s])graphml[\s>]",
    "gexf": r"(?s)<(?=[?!\w]).*?(?<=[<:\s])gexf[\s>]",
    "mtx": r"(?i)%+\s*MatrixMarket",
    "pajek": rf"(?i)(?:[%#]{_LINE})*+\*(?:vertices\s+\d|network\b)",
    "dimacs": rf"(?:c{_LINE})*+(?:p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+|(?:a(?:[ \t]+[-\d.]+){{3}}\s+){{2}})",
    "tntp": rf"(?:[~<]{_LINE})*?<(?:NUMBER OF|END OF METADATA)",
    "gml": rf"(?:(?:#|Creator|Version){_LINE})*+graph\s*\[",
    "json": r'\{\s*"[^"]*"\s*:|\[\s*(?:\{\s*"|\[)',
    "networkx": rf"(?:#{_LINE})*+[^\r\n{{\"]+[ \t,;]\{{(?:'[^\r\n]*)?\}}[ \t]*(?:[\r\n]|$)",
}


def canonical_format(name: str) -> str:
    """The name of a format, given in any letter case or by a usual alias."""
    word = re.sub(r"[-_ .]", "", name.lower())
    word = _ALIASES.get(word, word)
    require_one_of("format", word, FORMATS)
    return word


def detect_format(file: File) -> str:
    opening = file.data[: 1 << 16].decode(errors="replace").replace("\0", "").lstrip("\ufffd \t\r\n")
    shown = [name for name, pattern in _OPENINGS.items() if re.match(pattern, opening)]
    said = _SUFFIXES.get(file.suffix, "edgelist")
    if shown:
        return said if said in shown else shown[0]
    if re.match(r"(?i)<\?xml|<!doctype|<html", opening) and said not in ("graphml", "gexf"):
        raise file.error("this is a web page or XML, but not GraphML or GEXF. Check the download.", 1)
    if re.match(r"(?i)(strict\s+)?(di)?graph\b[^\r\n,]*\{|dl\s+n\s*=|nodedef>", opening):
        raise file.error("DOT, DL and GDF are not read. Save the network as GraphML or CSV.", 1)
    # KONECT and Network Repository put edge lists under other formats' suffixes.
    return "konect" if re.match(r"%\s*(sym|asym|bip)\b", opening) else said
