"""The Network handle: thin methods over the packages below, which are imported only when they are needed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from graphnav.core.display import titled
from graphnav.errors import InputError
from graphnav.navigation.index import checked_indexes
from graphnav.navigation.request import Request, RouteOptions
from graphnav.navigation.single_path import Path, find_path
from graphnav.store import finding
from graphnav.store.catalogue import Summary
from graphnav.store.connection import Connected, Connection
from graphnav.store.reader import Reader
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import writing

if TYPE_CHECKING:
    import pathlib

    import networkx as nx
    import pandas as pd
    from matplotlib.axes import Axes

    from graphnav.copying.write_back import WriteBack
    from graphnav.core.graph import Graph
    from graphnav.formats.files import FilePath
    from graphnav.growth.attachment import Attachment
    from graphnav.growth.comparison import Comparison
    from graphnav.growth.evocut.power import Ball
    from graphnav.growth.fitting import DegreeFit
    from graphnav.learning.convergence import Stability
    from graphnav.learning.learn import Learning
    from graphnav.learning.learned import LearnedGraph
    from graphnav.navigation.evaluation.scoring import Evaluation
    from graphnav.navigation.explanation import Explanation
    from graphnav.updating.update import Update
    from graphnav.views.browsing import BrowserView


class Network:
    """A stored network. It keeps what it has read into memory until the stored network changes.

    Nodes are named by text; a number stands for its digits. `engine` is "cypher", "memory" or "auto", and
    decides only among equally short paths. Any method may raise NotFoundError for a network or node that does not
    exist, and NetworkChangedError after an outside edit, which `refresh` takes in.
    """

    def __init__(self, connection: Connection, name: str) -> None:
        self.name = name
        self._connection = connection
        self._reader = Reader(connection, name)

    def __repr__(self) -> str:
        return f"<graphnav.Network {self.name!r}>"

    def _repr_html_(self) -> str:
        return titled("Network", self.info())

    def info(self) -> Summary:
        """Its size, and how it was loaded, learned, indexed and grown."""
        return self._reader.read(
            lambda snapshot: Summary.of(replace(snapshot.entry, indexes=checked_indexes(snapshot)))
        )

    def find(self, text: object, *, by: str | None = None, top: int | None = None) -> pd.DataFrame:
        """The nodes that hold `text`, in any letter case, in the property `by` or in any. Best matches first.

        Links that hold it follow, each under its source's `name`, with `link_target` and its properties as `link_…`.
        """
        from graphnav.store.graph_reading import properties_frame

        return properties_frame(
            self._reader.read(lambda snapshot: finding.find_anywhere(snapshot, str(text), by, top))
        )

    def labels(self, names: Iterable[object], show: str) -> dict[str, str]:
        """Each node as "value (name)", by its property `show`."""
        wanted = list(dict.fromkeys(map(str, names)))
        return self._reader.read(lambda snapshot: finding.labels(snapshot, wanted, show))

    def update(
        self,
        *,
        add: FilePath | pd.DataFrame | None = None,
        remove: FilePath | pd.DataFrame | None = None,
        set: FilePath | pd.DataFrame | None = None,
        match: str | Iterable[str] = (),
        source: str | int | None = None,
        target: str | int | None = None,
        **options: Any,
    ) -> Update:
        """Remove links, add links with their new nodes, and set attributes, in that order and in one write.

        Each is an edge table, read with the `options` of `load`. A row to `remove` matches on its ends and every
        other column. A row to `set` matches on its ends and the columns in `match`, and sets the rest; an empty cell
        unsets. What was learned stays.

        Raises:
            NotFoundError: A row to remove or set matches no link. Nothing is changed.
            InputError: A table cannot be read, a cost is unfit, or the network is a copy.
        """
        from graphnav.updating.update import update

        tables = {"remove": remove, "add": add, "set": set}
        options |= {"source_column": source, "target_column": target}
        return update(self._connection, self.name, tables, match, options)

    def refresh(self, *, from_database: Connected | None = None) -> Summary:
        """Take in edits made outside graphnav, and bring a copy in line with its source. What was learned stays.

        `from_database` holds that source, if this one does not. The summary's `notes` say what was done.

        Raises:
            ConflictError: The edits cannot be made into a network; the message says what to mend.
            InputError: The source can no longer be copied.
        """
        from graphnav.updating.refreshing import refresh

        return refresh(
            self._connection, self.name, None if from_database is None else from_database.connection
        )

    # Learning

    def learn(
        self,
        *,
        pairs: int | str | None = None,
        hotspots: int | None = None,
        until_stable: bool = False,
        directed: bool | None = None,
        seed: int = 0,
        engine: str = "auto",
    ) -> Learning:
        """Learn flags, rewards and hotspots from random walks, replacing any learned before.

        `pairs` is a count or "all"; by default it is 10 a node and at least 100,000, within a budget of steps.
        `until_stable` doubles the pairs until the hotspots settle. `hotspots`, the paper's α, is by default at
        the knee of the flag curve. `directed` says whether walks follow the arrows; by default they do in a directed
        network where most nodes can reach each other.
        """
        from graphnav.learning.learn import learn
        from graphnav.navigation.strategies import derive_all

        with writing(self._connection, self.name) as writer:
            return learn(
                writer,
                derive_all,
                pairs=pairs,
                hotspots=hotspots,
                until_stable=until_stable,
                directed=directed,
                seed=seed,
                engine=engine,
            )

    def stability(
        self,
        *,
        seeds: int = 4,
        pairs: int | str | None = None,
        hotspots: int | None = None,
        directed: bool | None = None,
    ) -> Stability:
        """How far learning runs with different seeds agree on the hotspots. Nothing is stored."""
        from graphnav.learning.learn import stability

        return self._reader.read(
            partial(stability, seeds=seeds, pairs=pairs, hotspots=hotspots, directed=directed)
        )

    def hotspots(self, top: int | None = None, compare: bool = False, brokers: bool = False) -> pd.DataFrame:
        """The hotspots by rank: name, flag, rank and degree.

        `brokers` lists instead the nodes with far more flags than their degree predicts, with expected_flag and
        ratio. `compare` adds pagerank, betweenness and ranks, and `attrs["correlations"]`. With either,
        `attrs["notes"]` says in sentences what was found.
        """
        from graphnav.learning import inspection

        if compare or brokers:
            from graphnav.learning.centrality import centrality_table

            return centrality_table(self._learned(), top, compare=compare, brokers=brokers)
        return self._reader.read(lambda snapshot: inspection.hotspots(snapshot, top))

    def rewards(self, node: object = None, top: int | None = None) -> pd.DataFrame:
        """All arcs or one node's, best rewarded first: source, target, reward, and share of the source's total."""
        from graphnav.learning import inspection

        name = None if node is None else str(node)
        return self._reader.read(lambda snapshot: inspection.rewards(snapshot, name, top))

    def walk(
        self, node: object, steps: int, *, directed: bool | None = None, seed: int = 0, engine: str = "auto"
    ) -> list[str]:
        """The nodes of one random walk, its start included. Along the arrows it ends early at a sink."""
        from graphnav.learning import inspection

        return self._reader.read(
            lambda snapshot: inspection.walk(snapshot, str(node), steps, directed, seed, engine)
        )

    # Navigation

    def path(
        self,
        source: object,
        target: object,
        strategy: str = "shortest",
        *,
        any: bool = False,
        alternatives: int | None = None,
        **options: Unpack[RouteOptions],
    ) -> Path:
        """One path, by shortest, greedy, landmark, one-way, two-way or degree.

        Every route question takes these `options`. `weight` is a link property, "hops" or "geo", and `directed` says
        whether to follow the arrows; both default to the network's own. `by` names nodes by a property. `avoid` lists
        nodes, and `where` and `where_node` list filters such as "airline=BA". `seed` is for the baselines.

        With `any`, several nodes may match an end, and the best route counts. `alternatives` asks for that many of
        the cheapest loopless paths.

        Raises:
            NoPathError: There is none.
            NotLearnedError: The strategy needs `learn` first.
            InputError: A cost or a filter cannot be used, or the strategy cannot honour an option.
        """
        request = Request(strategy, **options)
        return self._reader.read(
            lambda snapshot: find_path(
                snapshot, source, target, request, any_match=any, alternatives=alternatives
            )
        )

    def explain(
        self, source: object, target: object, strategy: str = "shortest", **options: Any
    ) -> Explanation:
        """`path`, with each hop's phase, reward and runner-up, and any backing up or erased loop."""
        from graphnav.navigation.explanation import explain

        several = {"any_match": options.pop("any", False), "alternatives": options.pop("alternatives", None)}
        request = Request(strategy, **options)
        return self._reader.read(
            lambda snapshot: explain(snapshot, find_path(snapshot, source, target, request, **several))
        )

    def paths(self, pairs: Any, strategy: str = "shortest", **options: Unpack[RouteOptions]) -> pd.DataFrame:
        """A path for each pair, in order: source, target, length, cost, path and strategy, or missing values.

        `pairs` is a file, "-" for standard input, a DataFrame, or any iterable of (source, target). If a name is
        unknown, a column `error` says so in its rows. If the routes ignore the arrows of a directed network, a column
        `against` marks each hop.
        """
        import pandas as pd

        find = _finding_paths(pairs, Request(strategy, **options))
        return pd.concat(self._reader.read(lambda snapshot: list(find(snapshot))), ignore_index=True)

    def iter_paths(
        self, pairs: Any, strategy: str = "shortest", **options: Unpack[RouteOptions]
    ) -> Iterator[pd.DataFrame]:
        """`paths` a table at a time, for more pairs than fit in memory with their paths.

        Raises:
            ConflictError: Another command rewrote the network after the first table.
        """
        return self._reader.stream(_finding_paths(pairs, Request(strategy, **options)))

    def distances(
        self, sources: Any = None, targets: Any = None, *, pairs: Any = None, **options: Unpack[RouteOptions]
    ) -> pd.DataFrame:
        """source, target and cost, for `pairs` as in `paths`, or for each of `sources` with each of `targets`.

        Those are lists of nodes, or files with one on each line. `targets` are by default the sources. The cost is
        NaN where there is no path.
        """
        from graphnav.navigation.distances import find_distances

        return find_distances(self._reader, sources, targets, pairs, Request(**options))

    def within(self, node: object, cost: float, **options: Unpack[RouteOptions]) -> pd.DataFrame:
        """The name and cost of every node that can be reached for at most `cost`, cheapest first."""
        from graphnav.navigation.reach import within

        request = Request(**options)
        return self._reader.read(lambda snapshot: within(snapshot, str(node), cost, request))

    def index(
        self, weight: str | None = None, *, directed: bool | None = None, drop: bool = False
    ) -> Summary:
        """Store hub labels for one cost and direction, or `drop` them. Exact routes then need no search.

        Raises:
            InputError: The cost cannot be used, or the network does not suit an index. Nothing is stored.
        """
        from graphnav.navigation.index.storage import build_index, drop_index

        with writing(self._connection, self.name) as writer:
            return (drop_index if drop else build_index)(writer, weight, directed)

    def evaluate(
        self,
        *,
        pairs: int | str | None = None,
        paths: FilePath | Iterable[Iterable[object]] | None = None,
        weight: str | None = None,
        seed: int = 0,
    ) -> Evaluation:
        """Measure every strategy on 2,000 random pairs, a count of them, or "all".

        `paths` are routes that people took, in a file or as lists of names. They are scored too, and supply the
        pairs. Stretch is by `weight`, or by the network's default cost, in the learning's direction.
        """
        from graphnav.formats.tables.pair_sources import named_routes
        from graphnav.navigation.evaluation import evaluate_network

        if pairs is not None and paths is not None:
            raise InputError("The routes of --paths supply the pairs, so leave --pairs out.")
        routes = None if paths is None else named_routes(paths)
        return self._reader.read(lambda snapshot: evaluate_network(snapshot, pairs, routes, seed, weight))

    # EvoCut and degrees

    def ball(self, node: object, radius: int, *, engine: str = "auto") -> Ball:
        """The nodes within `radius` edges of a node, those on its boundary, and the size of its cut."""
        from graphnav.growth.evocut.power import ball

        return self._reader.read(lambda snapshot: ball(snapshot, str(node), radius, engine))

    def power(self, radius: int, *, engine: str = "auto") -> pd.DataFrame:
        """Store every node's pulling power, the cut of its ball, and return name and power, highest first."""
        from graphnav.growth.evocut.power import store_powers

        with writing(self._connection, self.name) as writer:
            return store_powers(writer, radius, engine)

    def degrees(self, *, seed: int = 0) -> DegreeFit:
        """The degree distribution, its fits, and a verdict."""
        from graphnav.growth.fitting import fit_degrees

        return fit_degrees(self._reader.topology().degrees, seed=seed)

    def compare(self, *, seeds: int = 3, seed: int = 0) -> Comparison:
        """Rank EvoCut's variants, BA, DMS and SPSK by how well they match this network."""
        from graphnav.growth.comparison import compare

        return compare(self._reader.topology(), seeds=seeds, seed=seed)

    def attachment(
        self, time: str | None = None, *, radius: int | None = None, snapshots: int | None = None
    ) -> Attachment:
        """Score uniform choice, degree, and EvoCut's rules up to `radius` on whom newcomers linked to.

        `time` is a property of the links or else of the nodes; a grown network needs none. By default `radius` is
        3, and a small network is measured at every arrival and a large one at 60 or more `snapshots`.

        Raises:
            InputError: There are no usable times, or too few newcomers.
        """
        from graphnav.growth.attachment import attachment

        return self._reader.read(lambda snapshot: attachment(snapshot, time, radius, snapshots))

    # Looking at it

    def browse(
        self,
        view: str | Path | Explanation = "hotspots",
        *nodes: object,
        by: str | None = None,
        show: str | None = None,
        strategy: str | None = None,
        weight: str | None = None,
        directed: bool | None = None,
        seed: int = 0,
        radius: int | None = None,
        top: int | None = None,
        browser_url: str | None = None,
    ) -> BrowserView:
        """A link to Neo4j Browser: hotspots, rewards, node, route, ball, growth or style, or a Path that you have.

        `nodes` are one for node and ball, and two for route. `top` is how many hotspots, arcs or nodes to draw.
        `show` labels the nodes by a property. A route is greedy's if the network is learned, and else the shortest.

        Raises:
            NotLearnedError: The view needs `learn` first.
        """
        from graphnav.views.browsing import browse

        return self._reader.read(
            lambda snapshot: browse(
                snapshot,
                view,
                nodes,
                by=by,
                show=show,
                strategy=strategy,
                weight=weight,
                directed=directed,
                seed=seed,
                radius=radius,
                top=top,
                browser_url=browser_url,
            )
        )

    def report(
        self, file: FilePath, *, show: str | None = None, replace: bool = False, seed: int = 0
    ) -> pathlib.Path:
        """Write one self-contained HTML file about the network, and return its path. `show` labels its nodes.

        Raises:
            ConflictError: The file exists, and `replace` is not set.
        """
        from graphnav.views.report import write_report

        return write_report(self._reader, file, show=show, replace=replace, seed=seed)

    def plot_map(
        self, result: Path | pd.DataFrame, ax: Axes | None = None, *, show: str | None = None
    ) -> Axes:
        """Draw a path with its alternatives, or the table of `within`, on the network. `show` labels its nodes.

        Raises:
            InputError: The nodes have no coordinates.
        """
        from graphnav.views.maps import plot_map

        return plot_map(self._reader, result, ax, show)

    def write_map(
        self,
        result: Path | pd.DataFrame,
        file: FilePath,
        *,
        format: str | None = None,
        show: str | None = None,
        replace: bool = False,
    ) -> pathlib.Path:
        """Write that map as .png, .svg, .pdf or .geojson, by the file's ending. `format="geojson"` overrules it.

        Raises:
            ConflictError: The file exists, and `replace` is not set.
        """
        from graphnav.views.maps import write_map

        return write_map(self._reader, result, file, format=format, show=show, replace=replace)

    def plot_flags(self, ax: Axes | None = None) -> Axes:
        """Plot the flag curve, with the hotspots and the knee."""
        from graphnav.views import learning_plots as plots

        return plots.plot_flags(self._learned(), plots.pyplot_axes(ax))

    def plot_backbone(self, ax: Axes | None = None) -> Axes:
        """Draw the most flagged nodes, joined by their best-rewarded edges."""
        from graphnav.views import learning_plots as plots

        return plots.plot_backbone(self._learned(), plots.pyplot_axes(ax))

    def plot_degrees(self, ax: Axes | None = None, *, seed: int = 0) -> Axes:
        """Plot the degree distribution and its fit, on log-log axes."""
        from graphnav.views.degree_plot import plot_degrees
        from graphnav.views.learning_plots import pyplot_axes

        return plot_degrees({self.name: self.degrees(seed=seed)}, pyplot_axes(ax))

    # Giving results back

    def graph(self) -> Graph:
        """The whole network as arrays and tables of properties."""
        return self._reader.read(Snapshot.graph)

    def export(
        self, file: FilePath, *, format: str | None = None, replace: bool = False
    ) -> list[pathlib.Path]:
        """Write the network with its flags and rewards as CSV, Parquet, GraphML, GEXF, JSON or GeoJSON."""
        from graphnav.formats.export.graph_files import write_graph

        return write_graph(self.graph(), file, format, replace=replace)

    def to_networkx(self) -> nx.Graph[str]:
        """The network with every property, as a NetworkX graph."""
        from graphnav.formats.export.conversions import to_networkx

        return to_networkx(self.graph())

    def to_pandas(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The nodes and the edges with every property, as two DataFrames."""
        from graphnav.formats.export.conversions import to_pandas

        return to_pandas(self.graph())

    def write_back(
        self,
        *,
        prefix: str = "graphnav_",
        dry_run: bool = False,
        replace: bool = False,
        label: str | list[str] | None = None,
        key: str | None = None,
        to_database: Connected | None = None,
    ) -> WriteBack:
        """Set `<prefix>flag` and `<prefix>hotspot_rank` on the nodes that this network was copied from.

        `label` and `key` name those nodes where the copy did not. `to_database` holds them, if this one does not.

        Raises:
            ConflictError: They have such properties from elsewhere, and `replace` is not set.
        """
        from graphnav.copying.write_back import write_back

        other = None if to_database is None else to_database.connection
        with writing(self._connection, self.name) as writer:
            return write_back(
                writer, other, label=label, key=key, prefix=prefix, replace=replace, dry_run=dry_run
            )

    def _learned(self) -> LearnedGraph:
        from graphnav.learning.storage import read_learned

        return self._reader.read(lambda snapshot: snapshot.keep(read_learned))


def _finding_paths(pairs: Any, request: Request) -> Callable[[Snapshot], Iterator[pd.DataFrame]]:
    """Read the pairs once, since the work may be repeated."""
    from graphnav.formats.tables.pair_sources import named_pairs
    from graphnav.navigation.path_table import find_paths

    return partial(find_paths, pairs=named_pairs(pairs), request=request)
