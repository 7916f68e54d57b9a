"""Rebuild a lock file of jars. Needs Maven (`mvn`) on the path.

The second line of each lock file is the command that made it. Change a version there and run it again.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from graphnav.server.jars import checksum, read_lock

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>graphnav</groupId><artifactId>lock</artifactId><version>0</version>
<dependencies>{}</dependencies></project>"""
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
LISTED = re.compile(
    r"(?P<group>[\w.-]+):(?P<artifact>[\w.-]+):jar:(?:(?P<classifier>[\w.-]+):)?(?P<version>[\w.+-]+)"
    r":(?:compile|runtime):(?P<path>.+?\.jar)\b(?![\w./\\-])"
)


def resolve(roots: list[str]) -> list[re.Match[str]]:
    """Ask Maven for every jar that the roots need at run time."""
    with tempfile.TemporaryDirectory() as folder:
        dependencies = "".join(DEPENDENCY.format(*root.split(":")) for root in roots)
        Path(folder, "pom.xml").write_text(POM.format(dependencies))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=jars.txt"]
        subprocess.run(["mvn", "-B", "-q", "-C", "dependency:list", *options], cwd=folder, check=True)
        return list(LISTED.finditer(Path(folder, "jars.txt").read_text()))


def lock_line(jar: re.Match[str]) -> str:
    coordinates = ":".join(filter(None, jar.group("group", "artifact", "version", "classifier")))
    path = Path(jar["path"])
    return f"{coordinates} {path.stat().st_size} {checksum(path)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lock", type=Path, help="the file to write")
    parser.add_argument("roots", nargs="+", metavar="GROUP:ARTIFACT:VERSION")
    parser.add_argument("--beside", type=Path, help="for plugins: leave out what this lock file provides")
    arguments = parser.parse_args()

    provided = {(jar.group, jar.artifact) for jar in read_lock(arguments.beside)} if arguments.beside else ()
    jars = [jar for jar in resolve(arguments.roots) if jar.group("group", "artifact") not in provided]
    header = ["# Coordinates, size in bytes and SHA-256 sum. Made by:", f"# python {shlex.join(sys.argv)}"]
    arguments.lock.write_text("\n".join([*header, *sorted(map(lock_line, jars))]) + "\n")


if __name__ == "__main__":
    main()
