import pandas as pd
import pytest

from graphnav.formats.reading import read_graph


@pytest.fixture
def save(tmp_path):
    """Put text or bytes in a file, and give its path."""

    def save(content, name="input.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save):
    """Read text or bytes as a graph."""
    return lambda content, name="input.txt", **options: read_graph(save(content, name), **options)


@pytest.fixture(scope="session")
def edges():
    """A graph's edges as pairs of names."""
    return lambda graph: [
        (graph.names[a], graph.names[b]) for a, b in zip(graph.sources, graph.targets, strict=True)
    ]


@pytest.fixture(scope="session")
def columns():
    """A frame as lists, with None where nothing is set."""
    return lambda frame: {
        title: [None if cell is pd.NA else cell for cell in column.tolist()]
        for title, column in frame.items()
    }
