"""The shortcuts for columns of numbers must give what reading every cell as text gives."""

import random

import pytest

from graphnav.errors import InputError
from graphnav.formats import grids
from graphnav.formats.number_columns import PLAIN_DECIMAL, PLAIN_INTEGER, number_columns, unsigned_table

CELLS = {
    "id": lambda chance: str(chance.randrange(30)),
    "signed": lambda chance: str(chance.randint(-9, 9)),
    "huge": lambda chance: str(chance.randrange(10**16, 10**18)),
    "decimal": lambda chance: chance.choice([repr(chance.random()), "1", "-2.50", "3e-05"]),
    "word": lambda chance: chance.choice(["a", "b", "é"]),
}
ODD = [
    "",
    " 4",
    "007",
    "-0",
    "+1",
    "1e3",
    "1e999",
    "1.",
    "9" * 19,
    "9" * 25,
    "x",
    r"\N",
    "1\r2",
    "nan",
    '"5"',
]


def random_table(chance):
    """Sound rows of some kinds of cell, and then up to two faults."""
    kinds = chance.choices(list(CELLS), [12, 2, 1, 3, 2], k=chance.randint(2, 4))
    rows = [[CELLS[kind](chance) for kind in kinds] for _ in range(chance.choice([1, 3, 30, 230]))]
    for _ in range(chance.choice([0, 0, 1, 2])):
        row = chance.choice([rows[-1], chance.choice(rows)])
        at = chance.randrange(len(row) + 1)
        row[at : at + 1] = chance.choices(ODD, k=chance.choice([0, 1, 1, 1, 2]))
    if chance.random() < 0.3:
        rows.insert(0, ["source", "target", "weight", "time"][: chance.choice([len(kinds), 4])])
    separator, line_end = chance.choice(" \t,;|"), chance.choice(["\n", "\n", "\r\n", "\r"])
    return line_end.join(map(separator.join, rows)) + line_end * chance.randrange(3)


@pytest.mark.parametrize("seed", range(8))
def test_random_tables_read_the_same_without_the_shortcuts(read, columns, edges, monkeypatch, seed):
    def outcome(text, missing):
        try:
            graph = read(text, missing=missing)
        except InputError as error:
            return str(error)
        return graph.names, edges(graph), repr(columns(graph.edge_properties)), graph.notes

    chance = random.Random(seed)
    tables = [(random_table(chance), chance.choice([None] * 5 + ["", "1", "-2.50"])) for _ in range(40)]
    quick = [outcome(*table) for table in tables]
    monkeypatch.setattr(grids, "unsigned_table", lambda *_: None)
    monkeypatch.setattr(grids, "number_columns", lambda *_: {})
    assert quick == [outcome(*table) for table in tables]


@pytest.mark.parametrize("text", [b"0 10\n7 8", b"0\t10\r\n7\t8\r\n\r\n"])
def test_a_table_of_unsigned_integers_is_noticed(text):
    assert unsigned_table(text, b" ").tolist() == [[0, 10], [7, 8]]


@pytest.mark.parametrize(
    "text",
    [
        b"1 2\n3 04\n",
        b"1 2\n3 \n",
        b"1 2\n3 4 5\n6\n",
        b"1 2\r\n3 \r4\n5 6\r\n",
        b"1 2\n3 9223372036854775808\n",
    ],
)
def test_a_table_that_only_looks_like_one_is_not(text):
    assert unsigned_table(text, b" ") is None


def test_columns_of_numbers_are_noticed_wherever_they_stand():
    found = number_columns(b"a,-1,2,x,1\na,3,4,,0.5\n", b",")
    assert found == {1: PLAIN_INTEGER, 2: PLAIN_INTEGER, 4: PLAIN_DECIMAL}


def test_a_late_gap_in_an_attribute_leaves_the_ends_their_shortcut():
    assert list(number_columns(b"1,2,3\n" * 300 + b"1,2,\n", b",")) == [0, 1]
