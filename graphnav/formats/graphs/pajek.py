"""Pajek networks. NetworkX's reader knows neither lists nor two-mode matrices, and loses unlisted nodes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np

from graphnav.formats.files import File
from graphnav.formats.graphs.numbered import node_positions, numbered_names, require_possible, whole_numbers
from graphnav.formats.graphs.records import named_by
from graphnav.formats.literals import frame_of_texts
from graphnav.formats.raw_graph import RawGraph, directions
from graphnav.formats.tables.cells import is_number

_WORD = re.compile(r'"([^"]*)"|(\S+)')
_LINKS = ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")
_ABOUT_NODES = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")

# Source, target, whether it runs both ways, and attributes.
Link = tuple[int, int, bool, dict[str, str]]


@dataclass
class _Section:
    kind: str
    words: list[str]
    line: int
    rows: list[tuple[int, list[str]]] = field(default_factory=list)


def read(file: File) -> RawGraph:
    """Read the vertices and every section of arcs, edges, lists and matrices."""
    sections = [section for section in _sections(file) if section.kind != "*network"]
    # A project file goes on with partitions and vectors, which have *Vertices lines of their own.
    about = [at for at, section in enumerate(sections) if section.kind in _ABOUT_NODES]
    sections = [section for at, section in enumerate(sections) if at not in about and at - 1 not in about]
    if not sections or sections[0].kind != "*vertices" or not sections[0].words:
        raise file.error("a Pajek file starts with '*Vertices COUNT'.", sections[0].line if sections else 1)
    vertices, *others = sections
    count, first_mode = [*whole_numbers(file, vertices.words[:2], vertices.line), 0][:2]
    require_possible(file, count, 0, vertices.line)
    if first_mode > count:
        raise file.error("the first mode has more vertices than the network.", vertices.line)
    if not others and count != len(vertices.rows) > 0:
        raise file.error("the file ends among its vertices. Is it cut off?", file.last_line)
    links = [link for section in others for link in _links(file, section, count, first_mode)]

    nodes = frame_of_texts(_vertices(file, vertices, count))
    if first_mode:
        nodes["mode"] = np.where(np.arange(count) < first_mode, 1, 2)
    two_way = np.array([link[2] for link in links], bool)
    raw = RawGraph(
        numbered_names(count),
        np.array([link[0] for link in links], np.int32),
        np.array([link[1] for link in links], np.int32),
        nodes,
        frame_of_texts([link[3] for link in links]),
        notes=("Skipped the project's partitions and vectors.",) if about else (),
        **directions(two_way),
    )
    return named_by(raw, "label")


def _sections(file: File) -> list[_Section]:
    sections: list[_Section] = []
    for line, text in enumerate(file.lines(), 1):
        if not text.strip() or text.lstrip().startswith(("%", "#")):
            continue
        words = [quoted or bare for quoted, bare in _WORD.findall(text)] if '"' in text else text.split()
        if text.count('"') == 1:
            raise file.error("a quote opens here and never closes.", line)
        if words[0].startswith("*"):
            sections.append(_Section(words[0].lower(), words[1:], line))
        elif not sections:
            raise file.error("a Pajek file starts with '*Vertices COUNT'.", line)
        else:
            sections[-1].rows.append((line, words))
    return sections


def _vertices(file: File, section: _Section, count: int) -> list[dict[str, str]]:
    unlisted: dict[str, str] = {}
    vertices = [unlisted] * count
    for line, words in section.rows:
        [at] = node_positions(file, words[:1], count, line)
        if vertices[at] is not unlisted:
            raise file.error(f"vertex {at + 1} is listed twice.", line)
        values = [*words[1:2], *takewhile(is_number, words[2:])]
        vertices[at] = dict(zip(("label", "x", "y", "z"), values, strict=False))
    return vertices


def _links(file: File, section: _Section, count: int, first_mode: int) -> Iterator[Link]:
    if section.kind == "*vertices":
        raise file.error("a second network starts here. Save each in a file of its own.", section.line)
    if section.kind not in _LINKS:
        raise file.error(f"{section.kind[:30]!r} is not a section of a Pajek network.", section.line)
    relation = {"relation": section.words[-1]} if section.words and section.words[0].startswith(":") else {}
    if section.kind == "*matrix":
        yield from _matrix(file, section, count, first_mode, relation)
        return
    two_way = section.kind.startswith("*edges")
    for line, words in section.rows:
        attributes = relation
        if words[0].endswith(":"):
            attributes, words = {"relation": words[0][:-1]}, words[1:]
        if section.kind.endswith("list"):
            ends = node_positions(file, [word.removeprefix("-") for word in words], count, line)
            yield from ((ends[0], target, two_way, attributes) for target in ends[1:])
            continue
        if len(words) < 2:
            raise file.error("an edge needs two vertices. Is the file cut off?", line)
        source, target = node_positions(file, words[:2], count, line)
        if words[2:] and is_number(words[2]):
            attributes = {**attributes, "weight": words[2]}
        if "l" in words[2:-1]:
            attributes = {**attributes, "label": words[words.index("l", 2) + 1]}
        yield source, target, two_way, attributes


def _matrix(
    file: File, section: _Section, count: int, first_mode: int, relation: dict[str, str]
) -> Iterator[Link]:
    """A two-mode matrix has a row for each vertex of the first mode, and a column for each of the second."""
    height, width = first_mode or count, count - first_mode
    if (size := sum(len(words) for _, words in section.rows)) != height * width:
        line = section.rows[-1][0] if section.rows else section.line
        raise file.error(f"the matrix has {size:,} entries, and should have {height:,} × {width:,}.", line)
    for at, (line, word) in enumerate((line, word) for line, words in section.rows for word in words):
        if not is_number(word) or "," in word:
            raise file.error(f"{word[:30]!r} stands where a number should.", line)
        if float(word):
            yield at // width, first_mode + at % width, bool(first_mode), {**relation, "weight": word}
