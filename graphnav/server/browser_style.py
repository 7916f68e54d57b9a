"""graphnav's style sheet for Neo4j Browser, and a Browser that starts with it.

Neo4j can send Browser a `:style` command at sign-in, but that arrives late, as a frame on top of any drawing.
"""

import json
import re
import shutil
from pathlib import Path

PAGE = "browser/index.html"
SCRIPT = """// Adds graphnav's rules to the style sheet that Neo4j Browser is about to load, and keeps all others.
{
  const rules = %s;
  const stored = Object.entries(JSON.parse(localStorage.getItem("neo4j.grass")) ?? {});
  const others = Object.fromEntries(stored.filter(([selector]) => !(selector in rules)));
  localStorage.setItem("neo4j.grass", JSON.stringify({ ...others, ...rules }));
}
"""


def style_sheet() -> str:
    """The style sheet, in Browser's GraSS."""
    return Path(__file__).with_name("graphnav.grass").read_text(encoding="utf-8")


def style_rules() -> dict[str, dict[str, str]]:
    """Each selector's properties. Where two rules match, the later one wins."""
    return {
        selector: dict(re.findall(r'([\w-]+): "?(.*?)"?;', body))
        for selector, body in re.findall(r"(\S+) \{\n(.*?)\n\}", style_sheet(), re.DOTALL)
    }


def styled_browser(jar: Path, folder: Path, *, styled: bool = True) -> Path:
    """Unpack Browser's jar below `folder`, and return where. If `styled`, a script sets the style as the page loads.

    Neo4j's web server finds no page in a jar whose path has an accent in it, as a user's name may.
    """
    from zipfile import ZipFile

    unpacked = folder / "styled-browser"
    shutil.rmtree(unpacked, ignore_errors=True)
    with ZipFile(jar) as archive:
        archive.extractall(unpacked)
    if not styled:
        return unpacked
    page = unpacked / PAGE
    page.write_bytes(page.read_bytes().replace(b"</head>", b'<script src="graphnav.js"></script></head>'))
    page.with_name("graphnav.js").write_text(SCRIPT % json.dumps(style_rules()), encoding="utf-8")
    return unpacked
