"""Small files that ask for much memory are refused within a cap."""

import bz2
import gzip
import io
import json
import lzma
import tracemalloc

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from graphnav.errors import InputError

CAP = 150 << 20
BILLION = 10**9
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
MEGABYTES = b"1 2\n" * (1 << 20)

FILES = {
    "a.net": (f"*Vertices {BILLION}\n*Edges\n1 2\n", "claims 1,000,000,000 nodes"),
    "b.net": ("*Vertices 40000000\n", "far more than the file"),
    "a.mtx": (f"%%MatrixMarket matrix coordinate pattern general\n{BILLION} {BILLION} 1\n1 2\n", "claims"),
    "b.mtx": ("%%MatrixMarket matrix array real symmetric\n20000 20000\n1\n", "cut off"),
    "a.graph": (f"{BILLION} 1\n2\n1\n", "claims"),
    "a.gr": (f"p sp {BILLION} 1\na 1 2 3\n", "claims"),
    "a.graphml": (f'<!DOCTYPE graphml [<!ENTITY e0 "ha">{LAUGHS}]><graphml>&e9;</graphml>', "entities"),
    "a.gexf": ('<!DOCTYPE gexf [<!ENTITY e SYSTEM "other.txt">]><gexf>&e;</gexf>', "entities"),
    "deep.graphml": ("<graphml>" + "<a>" * 100_000, "nested"),
    "deep.gml": ("graph [ " + "a [ " * 100_000, "nested"),
    "deep.json": ("[" * 100_000, "nested"),
    "wide.csv": ("source,target" + ",x" * 4000 + "\na,b" * 100_000, "past the limit"),
    "wide.json": (json.dumps({"nodes": [{"id": n, f"k{n}": 1} for n in range(9000)], "links": []}), "limit"),
}


def peak_of_refusal(read, content, name, message):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            read(content, name)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", FILES)
def test_hostile_files(read, name):
    assert peak_of_refusal(read, FILES[name][0], name, FILES[name][1]) < CAP


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_compression_bombs(read, pack):
    assert peak_of_refusal(read, pack(MEGABYTES) * 500, "bomb", "compression bomb") < CAP


def test_a_workbook_with_one_far_cell(read):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(saved)
    assert peak_of_refusal(read, saved.getvalue(), "far.xlsx", "past the limit") < CAP


def test_parquet_that_repeats_a_long_text(read):
    column, saved = pa.DictionaryArray.from_arrays([0] * 100_000, ["x" * 100_000]), io.BytesIO()
    pq.write_table(pa.table({"source": column, "target": column}), saved, store_schema=False)
    assert peak_of_refusal(read, saved.getvalue(), "bomb.parquet", "compression bomb") < CAP
