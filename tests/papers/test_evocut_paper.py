import pandas as pd
import pytest

from graphnav.papers.reproduction import reproduce


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("evocut") / "made" / "here"


@pytest.fixture(scope="module")
def claims(folder):
    return reproduce("evocut", folder, quick=True, seed=7)


def test_each_figure_comes_with_its_data_and_seed(claims, folder):
    pictures = list(folder.glob("*.png"))
    assert len(pictures) == 8
    for picture in pictures:
        assert set(pd.read_csv(picture.with_suffix(".csv"))["seed"]) == {7}
    assert pd.read_csv(folder / "evocut-claims.csv")[["claim", "measured", "verdict"]].equals(claims)


def test_every_variant_runs_at_every_radius_from_every_start(claims, folder):
    runs = pd.read_csv(folder / "evocut-even-and-odd.csv")
    assert runs[["variant", "start", "radius"]].nunique().tolist() == [8, 3, 12]
    assert len(runs) == 8 * 3 * 12


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("At k = 0, A max (as printed) is Barabási–Albert", "fails"),
        ("At k = 0, A proportional is Barabási–Albert", "holds"),
        ("B max (as printed) is scale-free", "fails"),
        ("A max (as printed) gives a stretched exponential", "fails"),
        ("oscillates", "holds"),
        ("keeps its lead", "holds"),
        ("DMS gives a power law", "holds"),
        ("AKR gives a power law", "fails"),
        ("no customers yet", "fails"),
        ("16 customers already", "holds"),
    ],
)
def test_verdicts_that_follow_from_the_rules(claims, words, verdict):
    assert claims["verdict"][claims["claim"].str.contains(words, regex=False)].tolist() == [verdict]


def test_the_company_accounts_for_every_newcomer(claims, folder):
    totals = pd.read_csv(folder / "evocut-company.csv").groupby(["model", "company"]).sum(numeric_only=True)
    assert totals[["newcomers_led", "newcomers_linked"]].to_numpy().tolist() == [[1000, 1000]] * 4
