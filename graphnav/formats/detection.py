"""Which format a file is in: what its content shows, or else what its suffix says."""

import re

from graphnav.errors import require_one_of
from graphnav.formats.files import File

TABLES = ("edgelist", "csv", "tsv", "konect", "matrix", "excel", "parquet")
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
    "adjlist": "adjacency_lists",
    "sif": "sif",
}
FORMATS = (*TABLES, *READERS)

_ALIASES = {
    "matrixmarket": "mtx",
    "nodelink": "json",
    "jsonl": "json",
    "net": "pajek",
    "edges": "edgelist",
    "snap": "edgelist",
    "xlsx": "excel",
}
_SUFFIXES = {
    **{f".{name}": name for name in READERS},
    ".paj": "pajek",
    ".mm": "mtx",
    ".graph": "metis",
    ".mgraph": "metis",
    ".gr": "dimacs",
    ".adj": "adjlist",
    ".adjacency": "adjlist",
    ".jsonl": "json",
}
_LINE = r"[^\r\n]*+[\r\n]\s*+"
_OPENINGS = {
    "graphml": r"(?s)<(?=[?!\w]).*?(?<=[<:\s])graphml[\s>]",
    "gexf": r"(?s)<(?=[?!\w]).*?(?<=[<:\s])gexf[\s>]",
    "mtx": r"(?i)%+\s*MatrixMarket",
    "pajek": rf"(?i)(?:[%#]{_LINE})*+\*(?:vertices\s+\d|network\b)",
    "dimacs": rf"(?:c{_LINE})*+p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+"
    rf"|(?:c{_LINE})*+(?:a(?:[ \t]+[-\d.]+){{3}}\s*+){{2}}",
    "tntp": rf"(?:[~<]{_LINE})*?<(?:NUMBER OF|END OF METADATA)",
    "gml": rf"(?:(?:#|Creator|Version){_LINE})*+graph\s*\[",
    "json": r'\{\s*"[^"]*"\s*:|\[\s*(?:\{\s*"|\[)',
    "networkx": rf"(?:#{_LINE})*+[^\r\n{{\"]+[ \t,;]\{{(?:'[^\r\n]*)?\}}[ \t]*(?:[\r\n]|$)",
    "adjlist": rf"#{_LINE}# GMT ",
}
_NOT_READ = {
    "XGMML": r"(?s)<(?=[?!\w]).*?(?:(?i:xgmml)|<graph[\s>])",
    "a web page or XML of another kind": r"(?i)<\?xml|<!doctype|<html|<svg",
    "DOT": rf"(?is)(?:(?://|#){_LINE}|/\*.*?\*/\s*+)*+(?:strict\s+)?(?:di)?graph\b[^\r\n,{{]*+\s*+\{{",
    "UCINET's DL": r"(?i)dl[\s,]+n[a-z]?\s*=",
    "GDF": r"nodedef>",
    "a LEDA graph": rf"(?:#{_LINE})*+LEDA\.GRAPH",
    "a script of Cypher statements": r"(?i):begin\s|(?:create|merge)\s*\(\w*:",
    "NetworkX's multiline adjacency list": rf"(?:#{_LINE})*+(?:\S+ \d+\s+)++\S+ \{{",
}


def canonical_format(name: str) -> str:
    """The name of a format, given in any letter case or by a usual alias."""
    word = re.sub(r"[-_ .]", "", name.lower())
    word = _ALIASES.get(word, word)
    require_one_of("format", word, FORMATS)
    return word


def shown_formats(file: File) -> list[str]:
    """The formats that start as this file does."""
    return [name for name, pattern in _OPENINGS.items() if re.match(pattern, _opening(file))]


def _opening(file: File) -> str:
    return file.data[: 1 << 16].decode(errors="replace").lstrip()


def detect_format(file: File) -> str:
    """Raises InputError for a format that is known and not read."""
    opening, shown = _opening(file), shown_formats(file)
    said = _SUFFIXES.get(file.suffix, "edgelist")
    for what, pattern in _NOT_READ.items():
        if {"graphml", "gexf", "gml"}.isdisjoint(shown) and re.match(pattern, opening):
            raise file.error(f"this is {what}, which is not read. Get the network as GraphML or CSV.", 1)
    if shown:
        return said if said in shown else shown[0]
    # KONECT and Network Repository put edge lists under other formats' suffixes.
    return "konect" if re.match(r"%\s*(sym|asym|bip)\b", opening) else said
