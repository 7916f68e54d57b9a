import pytest

from graphnav.errors import InputError
from graphnav.papers.findings import Claim
from graphnav.papers.reproduction import reproduce


@pytest.mark.parametrize(
    ("true", "false", "verdict"),
    [
        (1, 0, "holds"),
        (9, 1, "holds"),
        (8, 2, "partly holds"),
        (1, 2, "partly holds"),
        (1, 3, "fails"),
        (0, 0, "untested"),
    ],
)
def test_the_verdict_follows_from_the_cases(true, false, verdict):
    assert Claim.judged("", "", [True] * true + [False] * false).verdict == verdict


def test_an_unknown_paper_is_refused_before_a_folder_is_made(tmp_path):
    with pytest.raises(InputError, match="navigation, evocut"):
        reproduce("findings", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_file_in_place_of_the_folder_is_refused_and_kept(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(InputError, match="Cannot write into"):
        reproduce("evocut", tmp_path / "out")
    assert (tmp_path / "out").read_text() == "mine"
