"""The docs' examples run, their links resolve, and their generated pages are fresh."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = runpy.run_path(str(ROOT / "scripts/write_reference.py"))


def examples(page):
    """Each runnable example of a page, in order, as its language and its text."""
    for language, code in re.findall(
        r"^```(sh|python|cypher)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    ):
        if language == "sh":
            lines = code.replace("\\\n", " ").splitlines()
            yield from (("sh", line) for line in lines if line.startswith("graphnav "))
        else:
            yield language, code


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.stem)
def test_the_examples_run(page, cli, cypher, data):
    for file in (
        *data.glob("networks/*"),
        *data.glob("wikispeedia/*"),
        *data.glob("timed/*"),
        *data.glob("roads/*"),
        *data.glob("formats/graphml/osmnx*"),
    ):
        (cli.folder / file.name).symlink_to(file)
    for language, code in examples(page):
        if language == "sh":
            assert cli(shlex.split(code, comments=True)[1:]).stdout
        elif language == "cypher":
            assert cypher(code) or not code.startswith("MATCH")
        else:
            done = subprocess.run(
                [sys.executable, "-c", code], cwd=cli.folder, env=cli.environment, capture_output=True
            )
            assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_resolve_and_the_readme_lists_every_page(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


def test_the_generated_pages_are_fresh():
    stale = [path.name for path, text in REFERENCE["pages"]().items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make reference`"


def test_every_command_is_documented_with_an_example_that_parses():
    for name, command in REFERENCE["commands"]():
        assert all(parameter.help for parameter in command.params), name
        shown = re.findall(rf"{name}\b(.*)", command.help.partition("Example")[2])
        assert shown, name
        for arguments in shown:
            command.make_context(name, shlex.split(arguments))
