"""`attachment`, held to NetworkX and to networks whose rule is known."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone

import numpy as np
import pandas as pd
import pytest

from graphnav import InputError
from graphnav.core.graph import Graph
from graphnav.growth.attachment import score_rules
from graphnav.growth.attachment.replay import replay
from graphnav.growth.attachment.timeline import Timeline
from graphnav.growth.evocut import GrowthRule, grow_graph
from graphnav.growth.models import generate_graph
from graphnav.views.attachment_plot import plot_attachment
from tests.growth import literal_attachment as literal


def timed(rows, times=None):
    """A graph of (node, node, time) rows. `times` replaces their times."""
    sources, targets, own = zip(*rows, strict=True)
    graph = Graph.numbered(max(sources + targets) + 1, np.array(sources), np.array(targets))
    return replace(graph, edge_properties=pd.DataFrame({"at": own if times is None else times}))


def messy_rows(seed, nodes=95):
    """Mostly growth by degree, with tied times, repeats, mirror images, loops and pieces, in no order."""
    rng = random.Random(seed)
    rows, ends = [(0, 1, 0)], [0, 1]
    for node in range(2, nodes):
        time = node // (1 + seed % 3)
        for _ in range(rng.choice([1, 1, 2])):
            rows.append((node, rng.choice(ends) if rng.random() < 0.93 else node + 1, time))
            ends += rows[-1][:2]
        a, b, earlier = rng.choice(rows)
        rows += [
            (b, a, earlier + rng.randrange(9)),
            (node + 1, node + 1, 0),
            (node - 1, rng.choice(ends), time + 1),
        ]
    names = rng.sample(range(nodes + 1), nodes + 1)
    return [(names[a], names[b], time) for a, b, time in rng.sample(rows, len(rows))]


def gains_of(found):
    return found.table.set_index("rule")[["gain", "gain_low", "gain_high"]].T.to_dict("list")


@pytest.mark.parametrize(
    ("seed", "radius", "snapshots"), [(0, 2, None), (1, 3, None), (2, 5, None), (3, 2, 25)]
)
def test_gains_equal_networkx(seed, radius, snapshots):
    rows = messy_rows(seed)
    found, expected = (
        score_rules(timed(rows), "at", radius=radius, snapshots=snapshots),
        literal.gains(rows, radius, snapshots),
    )
    assert gains_of(found) == {rule: pytest.approx(gain, rel=1e-3) for rule, gain in expected.items()}
    assert found.table["gain"].round(8).is_monotonic_decreasing
    assert found.table["gain"].nunique() > 2
    assert found.snapshots == snapshots
    assert ("snapshots" in found.notes[-1]) == bool(snapshots)


@pytest.mark.parametrize("seed", range(6))
def test_every_probability_equals_networkx(seed):
    rows = messy_rows(seed, 400 if seed == 0 else 70)
    timeline, snapshots = Timeline.of(timed(rows), "at"), 2 if seed == 0 else None
    ratios = replay(timeline, timeline.choices(), 3, snapshots).ratios
    expected = literal.replay(rows, 3, snapshots)
    for rule, column in ratios.items():
        assert sorted(column) == pytest.approx(sorted(ratio for _, own in expected for ratio in own[rule]))


RULES = {
    "degree": {"radius": 0, "choice": "proportional"},
    "degree-max": {"radius": 0},
    **{f"power-{k}": {"radius": k, "choice": "proportional"} for k in (1, 2, 3)},
    **{f"power-{k}-max": {"radius": k} for k in (1, 2, 3)},
    **{f"model-b-{k}": {"radius": k, "model": "b", "choice": "proportional"} for k in (1, 2, 3)},
    "model-b-2-max": {"radius": 2, "model": "b"},
    "model-b-2-sphere": {"radius": 2, "model": "b", "choice": "proportional", "shell": "sphere"},
}


@pytest.mark.parametrize("rule", RULES)
def test_a_grown_network_is_recognised_as_its_rules(rule):
    start = generate_graph("er", 60, probability=0.05, seed=1)
    found = score_rules(grow_graph(start, 1000, GrowthRule(seed=1, **RULES[rule])))
    assert found.table["rule"][0] == rule
    assert found.mixture[rule] > 0.75
    assert found.verdict.startswith(f"The best rule is {rule}: ")


@pytest.mark.parametrize("rule", ["degree", "power-1-max", "power-2-max"])
def test_so_is_one_with_several_links_a_newcomer(rule):
    grown = grow_graph(generate_graph("grid", 100), 600, GrowthRule(links=3, **RULES[rule]))
    assert score_rules(grown, radius=2).table["rule"][0] == rule


def test_rules_that_make_the_same_choices_are_reported_as_level():
    """From a path, Model B sends every newcomer to one node, which soon has the highest degree."""
    found = score_rules(grow_graph(None, 400, GrowthRule(radius=2, model="b")))
    assert found.table["rule"][0] == "model-b-2-max"
    assert "degree-max" in found.verdict.partition("cannot tell it from")[2]


@pytest.mark.parametrize("seed", range(3))
def test_uniform_growth_is_recognised(seed):
    rng = random.Random(seed)
    found = score_rules(timed([(node, rng.randrange(node), node) for node in range(1, 600)]), "at")
    assert found.table.iloc[0].tolist() == ["uniform", 1, 1, 1, 1]
    assert found.verdict.startswith("No rule clearly")


def test_a_mixture_is_recovered_and_its_rate_is_drawn():
    rng, rows, ends = random.Random(1), [(0, 1, 0)], [0, 1]
    for node in range(2, 4000):
        rows.append((node, rng.choice(ends) if rng.random() < 0.6 else rng.randrange(node), node))
        ends += rows[-1][:2]
    found = score_rules(timed(rows), "at", radius=1, snapshots=300)
    assert found.mixture == pytest.approx({"degree": 0.6, "uniform": 0.4}, abs=0.06)
    assert "adds nothing to degree" in found.verdict
    rates = found.rates.query("measure == 'degree' and links > 100")
    assert rates["rate"].tolist() == pytest.approx((0.4 + 0.6 * rates["relative_value"]).tolist(), rel=0.15)
    [degree, *_] = plot_attachment(found).lines
    assert set(rates["rate"]) <= set(degree.get_ydata())


def test_tied_times_do_not_leak_the_future():
    """Each batch picks one node uniformly. Seen one by one, its later members would seem to follow degree."""
    rng = random.Random(1)
    rows = [(node, rng.randrange(node), 0) for node in range(1, 1500)]
    for batch, target in enumerate(rng.sample(range(1500), 60)):
        rows += [(1500 + 20 * batch + member, target, 1 + batch) for member in range(20)]
    assert score_rules(timed(rows), "at", radius=0).table["gain_low"].max() <= 1
    assert (
        score_rules(timed(rows, range(len(rows))), "at", radius=0, snapshots=10**6).table["gain_low"][0] > 1.2
    )


@pytest.mark.parametrize(
    "as_time",
    [
        lambda t: t / 7,
        lambda t: 2**62 + t,
        lambda t: str(t),
        lambda t: date(2020, 1, 1) + timedelta(t),
        lambda t: (datetime(2020, 1, 1) + timedelta(hours=t)).isoformat(),
        lambda t: datetime.fromtimestamp(60 * t, UTC).astimezone(timezone(timedelta(hours=t % 5))),
    ],
)
def test_times_may_be_numbers_or_dates(as_time):
    rows = messy_rows(1)
    found = score_rules(timed(rows, pd.Series([as_time(time) for _, _, time in rows], dtype=object)), "at")
    assert gains_of(found) == gains_of(score_rules(timed(rows), "at"))


def test_times_may_be_on_nodes():
    grown = grow_graph(generate_graph("tree", 40), 300, GrowthRule(radius=1, choice="proportional"))
    dated = replace(grown, node_properties=pd.DataFrame({"year": grown.node_properties["step"].fillna(0)}))
    assert gains_of(score_rules(dated, "year")) == gains_of(score_rules(grown))


def test_links_without_a_time_are_left_out_and_counted():
    rows = messy_rows(0)
    found = score_rules(timed([*rows, (3, 4, None), (5, 200, None)]), "at")
    assert gains_of(found) == gains_of(score_rules(timed(rows), "at"))
    assert found.notes[0].startswith("Left out 2 links of")


@pytest.mark.parametrize(
    ("times", "options", "cause"),
    [
        (None, {"time": "when"}, "No link or node has the property 'when'.* It has 'at'"),
        (None, {"time": None}, "not grown by EvoCut. Give --time"),
        (None, {"radius": -1}, "0 or more"),
        (None, {"radius": 13}, "12 or less"),
        (None, {"snapshots": 0}, "1 or more"),
        (None, {"snapshots": 1}, "Use more --snapshots"),
        (lambda t: 1, {}, "0 nodes joined"),
        (lambda t: None, {}, "which had no 'at'"),
        (lambda t: t > 100, {}, "'False', which is not a time"),
        (lambda t: "03/04/2020", {}, "'03/04/2020', which is not a time"),
        (lambda t: [t], {}, "which is not a time"),
        (lambda t: int(t > 100), {}, "Use finer times"),
    ],
)
def test_unusable_input_is_refused_with_the_cause(times, options, cause):
    rows = [(node, node // 2, node) for node in range(1, 200)]
    graph = timed(rows, times and [times(time) for _, _, time in rows])
    with pytest.raises(InputError, match=cause):
        score_rules(graph, **{"time": "at"} | options)


def test_merged_rows_of_an_old_network_are_refused():
    graph = timed(messy_rows(0))
    with pytest.raises(InputError, match="Load it again"):
        score_rules(
            replace(graph, edge_properties=graph.edge_properties.assign(rows=2), simplified=True), "at"
        )


def test_college_messages_follow_degree_and_not_power(db, data):
    found = db.load(data / "timed/CollegeMsg.txt.gz", name="college").attachment(
        "time", radius=2, snapshots=60
    )
    gains = found.table.set_index("rule")["gain"]
    assert gains[["degree", "power-1", "power-2"]].tolist() == pytest.approx([2.13, 1.75, 0.99], rel=0.05)
    assert "adds nothing to degree" in found.verdict


def test_the_command(db, cli):
    network = db.grow("evo", nodes=300, radius=4)
    rows = cli.json("attachment evo --plot rate.png")
    assert rows == network.attachment().table.to_dict("records")
    assert rows[0]["rule"] == "power-4-max"
    assert (cli.folder / "rate.png").read_bytes().startswith(b"\x89PNG")
    for command in ("attachment", "degrees"):
        assert "--replace" in cli(f"{command} evo --plot rate.png", status=1).stderr
