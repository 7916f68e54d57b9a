from importlib.resources import files

import numpy as np
import powerlaw
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import zeta

from graphnav.errors import InputError
from graphnav.growth.fitting import fit_degrees
from graphnav.growth.fitting.tail_laws import LAWS
from graphnav.growth.models import generate_graph
from graphnav.views.degree_plot import plot_degrees
from graphnav.views.style import new_figure, save_figure

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:powerlaw", "error::RuntimeWarning:graphnav")


def zipf(alpha, size, seed=0):
    return np.random.default_rng(seed).zipf(alpha, size)


def degrees_of(model, nodes, **parameters):
    return generate_graph(model, nodes, **parameters).adjacency.degrees


def literal_fit(degrees):
    """Clauset, Shalizi and Newman's search, with every tail measured at every whole number."""
    fits = []
    for xmin in np.unique(degrees[degrees > 0]):
        tail = np.sort(degrees[degrees >= xmin])
        if len(tail) >= 50 and len(set(tail)) >= 5:
            alpha = minimize_scalar(
                lambda a, tail=tail: a * np.log(tail).mean() + np.log(zeta(a, tail[0])), bounds=(1.01, 40)
            ).x
            points = np.arange(xmin, tail[-1] + 2)
            seen = 1 - np.searchsorted(tail, points) / len(tail)
            fits.append((np.abs(seen - zeta(alpha, points) / zeta(alpha, xmin)).max(), xmin, alpha))
    return min(fits)[1:]


@pytest.mark.parametrize("model", ["ba", "dms", "spsk", "er"])
@pytest.mark.parametrize("seed", range(5))
def test_the_pruned_search_finds_what_the_literal_one_does(model, seed):
    degrees = degrees_of(model, 300 * 2**seed, seed=seed)
    fit, (xmin, alpha) = fit_degrees(degrees, bootstrap=0), literal_fit(degrees)
    assert (fit.xmin, fit.tail) == (xmin, np.sum(degrees >= xmin))
    assert fit.alpha == pytest.approx(alpha, rel=1e-4)


@pytest.mark.parametrize("model", ["ba", "dms", "spsk"])
def test_exponent_and_ratios_agree_with_the_powerlaw_library(model):
    degrees = degrees_of(model, 5000)
    fit = fit_degrees(degrees, bootstrap=0)
    oracle = powerlaw.Fit(
        degrees[degrees >= fit.xmin],
        xmin=fit.xmin,
        discrete=True,
        estimate_discrete=False,
        parameter_ranges={"alpha": [1, 10]},
        verbose=0,
    )
    assert fit.alpha == pytest.approx(oracle.power_law.alpha, abs=2e-3)
    for rival in fit.rivals:
        ratio, p = oracle.distribution_compare("power_law", rival.name.replace(" ", "_"))
        assert rival.ratio <= ratio + 0.01
        # The library's search stalls short of a rival that is almost a power law itself.
        if abs(rival.ratio) > 0.5:
            assert (rival.ratio, rival.p) == pytest.approx((ratio, p), rel=0.01)


def test_the_words_of_moby_dick_give_the_published_fit():
    fit = fit_degrees(np.loadtxt(files("powerlaw") / "reference_data" / "words.txt"))
    assert (fit.xmin, round(fit.alpha, 2), fit.tail) == (7, 1.95, 2958)
    assert fit.p > 0.3 and fit.scale_free


@pytest.mark.parametrize("alpha", [1.8, 2.5, 3.5, 4.5])
def test_the_estimate_is_exact_at_xmin_one_and_not_capped_at_three(alpha):
    fit = fit_degrees(zipf(alpha, 200_000), bootstrap=0)
    assert fit.xmin == 1
    assert fit.alpha == pytest.approx(alpha, rel=0.01)


def test_a_given_xmin_is_kept():
    degrees = degrees_of("ba", 20_000)
    chosen, given = fit_degrees(degrees), fit_degrees(degrees, xmin=3)
    assert chosen.xmin > given.xmin == 3
    assert given.tail == np.sum(degrees >= 3) and given.p < 0.1


def test_an_exponent_on_its_bound_is_not_reported():
    fit = fit_degrees(np.random.default_rng(0).binomial(10_000, 0.5, 2000))
    assert (fit.alpha, fit.xmin, fit.p, fit.scale_free) == (None, None, None, False)
    assert fit.verdict.startswith("Not a power law: no exponent")


@pytest.mark.parametrize("degrees", [[], [0] * 99, [3] * 999, [1] * 999 + [*range(200, 225)], range(40)])
def test_too_little_gives_no_exponent(degrees):
    fit = fit_degrees(degrees)
    assert (fit.alpha, fit.xmin) == (None, None)
    assert fit.verdict.startswith("Too little to fit")
    assert fit.distribution["nodes"].sum() == len(degrees) and fit.curve().empty


def test_the_bootstrap_rejects_true_power_laws_about_one_time_in_ten():
    ps = np.array([fit_degrees(zipf(2.3, 1000, seed), seed=seed, bootstrap=60).p for seed in range(60)])
    assert 0.35 < ps.mean() < 0.65
    assert 1 <= np.sum(ps < 0.1) <= 13


def test_the_seed_decides_the_bootstrap():
    first, again, other = (fit_degrees(zipf(2.3, 1000), seed=seed).p for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("model", "parameters", "exponent"),
    [("ba", {"links": 1}, 3), ("ba", {"links": 10}, 3), ("dms", {"links": 2, "attractiveness": 1}, 2.5)],
)
def test_preferential_attachment_is_scale_free_with_its_known_exponent(model, parameters, exponent):
    fit = fit_degrees(degrees_of(model, 500_000, **parameters), bootstrap=50)
    assert fit.scale_free
    assert fit.alpha == pytest.approx(exponent, abs=0.17)


@pytest.mark.parametrize(
    "degrees",
    [
        np.random.default_rng(0).poisson(6, 20_000),
        np.random.default_rng(0).geometric(0.1, 20_000),
        [1] * 100_000 + [2, 3, 4, 5] * 20 + [100_000],
    ],
    ids=["poisson", "geometric", "star"],
)
def test_other_shapes_are_not_called_scale_free(degrees):
    assert not fit_degrees(degrees).scale_free


def test_a_stretched_exponential_is_recognised_with_its_beta():
    fit = fit_degrees(np.rint(3 * np.random.default_rng(0).weibull(0.4, 200_000)), bootstrap=0)
    rival = next(rival for rival in fit.better_rivals if rival.name == "stretched exponential")
    assert rival.parameters["beta"] == pytest.approx(0.4, abs=0.1)
    assert "Better on that tail" in fit.verdict
    assert fit.is_near("stretched exponential") and not fit.is_near("exponential")


@pytest.mark.parametrize("law", LAWS)
def test_each_curve_starts_at_the_tail_and_falls(law):
    fit = fit_degrees(degrees_of("spsk", 20_000), bootstrap=0)
    curve = fit.curve(law)
    assert curve.iloc[0].tolist() == pytest.approx([fit.xmin, fit.tail / 20_000], rel=1e-4)
    assert curve["share_at_least"].is_monotonic_decreasing


@pytest.mark.parametrize("degrees", [[1, -1], [1.5], [np.nan], [[1, 2]], ["1"], 3])
def test_what_cannot_be_degrees_is_refused(degrees):
    with pytest.raises(InputError, match="whole numbers"):
        fit_degrees(degrees)


def test_the_plot_is_log_log_and_keeps_names_as_text(tmp_path):
    fits = {r"_a $\nonsense{$": fit_degrees(zipf(2.5, 2000), bootstrap=20), "none": fit_degrees([0, 0])}
    ax = plot_degrees(fits)
    save_figure(ax.figure, tmp_path / "degrees.PNG")
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert labels[0].startswith(r"_a $\nonsense{$ (α = 2.") and labels[1] == "none (no fit)"
    assert (ax.get_xscale(), ax.get_yscale()) == ("log", "log")
    assert (tmp_path / "degrees.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("name", "message"), [("a.txt", "picture format"), ("no/a.png", "Cannot write")])
def test_a_figure_that_cannot_be_saved_says_why(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        save_figure(new_figure()[0], tmp_path / name)
