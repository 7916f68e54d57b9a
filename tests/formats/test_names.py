"""Files of names, of pairs and of routes."""

import pytest

from graphnav.errors import InputError
from graphnav.formats.tables.pairs import read_names, read_pairs, read_routes


def spelled(pairs):
    return [[pairs.names[end] for end in pair] for pair in pairs.ends]


def test_pairs_keep_order_direction_and_repeats(save):
    pairs = read_pairs(save("# wanted\nTarget;Source\nb;a\n\na;b\nb;a\n007;007\n"))
    assert spelled(pairs) == [["a", "b"], ["b", "a"], ["a", "b"], ["007", "007"]]


def test_pairs_have_no_count_line(save):
    assert spelled(read_pairs(save("3 2\n0 1\n1 2\n"))) == [["3", "2"], ["0", "1"], ["1", "2"]]


@pytest.mark.parametrize("units", ["-,-", "(id),(id)", ",[name]"])
def test_units_are_not_a_pair(save, units):
    assert spelled(read_pairs(save(f"source,target\n{units}\na,b\n"))) == [["a", "b"]]


@pytest.mark.parametrize(
    "content",
    [
        "Zoë\nParis, Texas\n007\nZoë",
        "\ufeffName\r\n Zoë \r\n\r\nParis, Texas\r\n# later\r\n007\r\nZoë\r\n",
        'source\nZoë\n"Paris, Texas"\n007\nZoë\n'.encode("cp1252"),
        "Zoë;\nParis, Texas;\n007;\nZoë;\n".encode("utf-16"),
        "Where we start\n\nname\nZoë\nParis, Texas\n007\nZoë\n",
        'size,node\n1,Zoë\n2,"Paris, Texas"\n3,007\n4,Zoë\n',
    ],
)
def test_one_name_a_line(save, content):
    assert read_names(save(content)) == ["Zoë", "Paris, Texas", "007", "Zoë"]


def test_a_node_s_name_is_not_a_header(save):
    assert read_names(save("source\nsink\n"), known={"source", "sink"}) == ["source", "sink"]


def test_half_a_pair_is_refused(save):
    with pytest.raises(InputError, match="line 2"):
        read_pairs(save("a b\nc\n"))


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", "  "])
def test_routes(save, separator):
    text = '# clicks\n%C3|"New York"|c\n\nd\r\ne|f\n'.replace("|", separator)
    assert read_routes(save(text)) == [["%C3", "New York", "c"], ["d"], ["e", "f"]]


def test_back_clicks_return_to_earlier_pages(save):
    text = "# paths\n\n0123456789abcdef\t1297740409\t166\ta;b;c;<;<;d\tNULL\n"
    assert read_routes(save(text)) == [["a", "b", "c", "b", "a", "d"]]
