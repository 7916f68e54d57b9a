"""The kernels' cache on disk: never stale, kept across unrelated edits, and not needed."""

import importlib
import sys

import numba
import pytest

SOURCES = {
    "constants": "FACTOR = 2",
    "records": "from typing import NamedTuple\nclass Pair(NamedTuple):\n    a: int\n    b: int",
    "inner": """
from graphnav.core.compiling import helper
from scratch.constants import FACTOR
@helper
def scaled(x, extra=0): return sum([FACTOR * x for _ in range(1)]) + extra
@helper
def unused(x): return x + 7
""",
    "middle": """
from graphnav.core.compiling import kernel
from scratch import inner
@kernel
def shifted(x): return inner.scaled(x) + 1
""",
    "outer": """
from graphnav.core.compiling import helper, kernel
from scratch.inner import scaled
from scratch.records import Pair
@kernel
def answer(pair): return defined_later(pair.a)
@helper
def defined_later(x): return scaled(x)
""",
    "top": """
from graphnav.core.compiling import kernel
from scratch.middle import shifted
@kernel
def answer(pair): return shifted(pair.a)
""",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "scratch"
    folder.mkdir()
    for name, source in SOURCES.items():
        (folder / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield folder
    forget()


def forget():
    for name in [name for name in sys.modules if name.partition(".")[0] == "scratch"]:
        del sys.modules[name]


def run(module):
    """Import the package afresh. Return a kernel's answer, and whether its code came from the disk."""
    forget()
    answer = importlib.import_module(f"scratch.{module}").answer
    return answer(importlib.import_module("scratch.records").Pair(10, 100)), bool(answer.stats.cache_hits)


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("module", "file", "old", "new", "before", "after"),
    [
        ("outer", "inner", "+ extra", "+ extra + 5", 20, 25),
        ("outer", "inner", "extra=0", "extra=3", 20, 23),
        ("outer", "constants", "2", "3", 20, 30),
        ("outer", "records", "a: int\n    b: int", "b: int\n    a: int", 20, 200),
        ("top", "constants", "2", "3", 21, 31),
    ],
)
def test_an_edit_in_another_file_takes_effect(package, module, file, old, new, before, after):
    assert run(module) == (before, False)
    edit(package / f"{file}.py", old, new)
    assert run(module) == (after, False)


def test_an_edit_that_a_kernel_does_not_depend_on_keeps_its_code(package):
    assert run("outer") == (20, False)
    edit(package / "inner.py", "x + 7", "x + 8  # Not called.")
    assert run("outer") == (20, True)


def test_kernels_run_where_no_folder_is_writable(package, monkeypatch):
    # A file in a folder's place stops root too.
    (blocked := package / "__pycache__").touch()
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(blocked))
    assert [run("outer"), run("outer")] == [(20, False)] * 2
