"""The Network handle: thin methods over the packages below, which are imported only when they are needed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from graphnav.core.display import titled
from graphnav.errors import InputError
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
    from graphnav.growth.comparison import Comparison
    from graphnav.growth.evocut.power import Ball
    from graphnav.growth.fitting import DegreeFit
    from graphnav.learning.convergence import Stability
    from graphnav.learning.learn import Learning
    from graphnav.learning.learned import LearnedGraph
    from graphnav.navigation.evaluation.scoring import Evaluation
    from graphnav.navigation.explanation import Explanation
    from graphnav.views.browsing import BrowserView


class Network:
    """A stored network. It keeps what it has read into memory until the stored network changes.

    Nodes are named by text; a number stands for its digits. `engine` is "cypher", "memory" or "auto", and never
    changes a result. Any method may raise NotFoundError for a network or node that does not exist, and
    NetworkChangedError after an outside edit, which `refresh` takes in.
    """

    def __init__(self, connection: Connection, name: str) -> None:
        self.name = name
        self._connection = connection
        self._reader = Reader(connection, name)
        self._query = partial(self._reader.read, scan_edges=False)

    def __repr__(self) -> str:
        return f"<graphnav.Network {self.name!r}>"

    def _repr_html_(self) -> str:
        return titled("Network", self.info())

    def info(self) -> Summary:
        """Its size, and how it was loaded, learned and grown."""
        return self._query(lambda snapshot: Summary.of(snapshot.entry))

    def find(self, text: object, *, by: str | None = None, top: int | None = None) -> pd.DataFrame:
        """The nodes that hold `text`, in any letter case, in the property `by` or in any. Best matches first."""
        from graphnav.store.graph_reading import properties_frame

        return properties_frame(
            self._query(lambda snapshot: finding.find_nodes(snapshot, str(text), by, top))
        )

    def labels(self, names: Iterable[object], show: str) -> dict[str, str]:
        """Each node as "value (name)", by its property `show`."""
        wanted = list(dict.fromkeys(map(str, names)))
        return self._query(lambda snapshot: finding.labels(snapshot, wanted, show))

    def refresh(self) -> Summary:
        """Take in nodes and edges that were added or deleted outside graphnav. Learning and powers become void."""
        from graphnav.store.refreshing import refresh

        with writing(self._connection, self.name) as writer:
            return refresh(writer)

    # Learning

    def learn(
        self,
        *,
        pairs: int | str | None = None,
        hotspots: int | None = None,
        until_stable: bool = False,
        seed: int = 0,
        engine: str = "auto",
    ) -> Learning:
        """Learn flags, rewards and hotspots from random walks, replacing any learned before.

        `pairs` is a count or "all"; by default it is 10 a node and at least 100,000, within a budget of steps.
        `until_stable` doubles the pairs until the hotspots settle. `hotspots`, the paper's α, is by default at
        the knee of the flag curve.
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
                seed=seed,
                engine=engine,
            )

    def stability(
        self, *, seeds: int = 4, pairs: int | str | None = None, hotspots: int | None = None
    ) -> Stability:
        """How far learning runs with different seeds agree on the hotspots. Nothing is stored."""
        from graphnav.learning.learn import stability

        return stability(self._reader.topology(), seeds=seeds, pairs=pairs, hotspots=hotspots)

    def hotspots(self, top: int | None = None) -> pd.DataFrame:
        """The hotspots by rank: name, flag, rank and degree."""
        from graphnav.learning import inspection

        return self._query(lambda snapshot: inspection.hotspots(snapshot, top))

    def rewards(self, node: object = None, top: int | None = None) -> pd.DataFrame:
        """All arcs or one node's, best rewarded first: source, target, reward, and share of the source's total."""
        from graphnav.learning import inspection

        name = None if node is None else str(node)
        return self._query(lambda snapshot: inspection.rewards(snapshot, name, top))

    def walk(self, node: object, steps: int, *, seed: int = 0, engine: str = "auto") -> list[str]:
        """The nodes of one random walk, its start included."""
        from graphnav.learning import inspection

        return self._reader.read(lambda snapshot: inspection.walk(snapshot, str(node), steps, seed, engine))

    # Navigation

    def path(
        self,
        source: object,
        target: object,
        strategy: str = "greedy",
        *,
        by: str | None = None,
        seed: int = 0,
        engine: str = "auto",
    ) -> Path:
        """One path, by greedy, landmark, shortest, one-way, two-way or degree. `by` names the ends by a property.

        Raises:
            NoPathError: The ends are not connected.
            NotLearnedError: The strategy needs `learn` first.
        """
        return self._query(lambda snapshot: find_path(snapshot, source, target, strategy, by, seed, engine))

    def explain(
        self,
        source: object,
        target: object,
        strategy: str = "greedy",
        *,
        by: str | None = None,
        seed: int = 0,
        engine: str = "auto",
    ) -> Explanation:
        """`path`, with each hop's phase, reward and runner-up, and any backing up or erased loop."""
        from graphnav.navigation.explanation import explain

        return self._query(
            lambda snapshot: explain(
                snapshot, find_path(snapshot, source, target, strategy, by, seed, engine)
            )
        )

    def paths(
        self, pairs: Any, strategy: str = "greedy", *, seed: int = 0, engine: str = "auto"
    ) -> pd.DataFrame:
        """A path for each pair, in order: source, target, length, path and strategy; missing where there is none.

        `pairs` is a file, "-" for standard input, a DataFrame, or any iterable of (source, target).
        """
        import pandas as pd

        from graphnav.formats.tables.pair_sources import named_pairs
        from graphnav.navigation.path_table import find_paths

        named = named_pairs(pairs)
        tables = self._reader.read(lambda snapshot: list(find_paths(snapshot, named, strategy, seed, engine)))
        return pd.concat(tables, ignore_index=True)

    def iter_paths(
        self, pairs: Any, strategy: str = "greedy", *, seed: int = 0, engine: str = "auto"
    ) -> Iterator[pd.DataFrame]:
        """`paths` a table at a time, for more pairs than fit in memory with their paths.

        Raises:
            ConflictError: Another command rewrote the network after the first table.
        """
        from graphnav.formats.tables.pair_sources import named_pairs
        from graphnav.navigation.path_table import find_paths

        named = named_pairs(pairs)
        return self._reader.stream(lambda snapshot: find_paths(snapshot, named, strategy, seed, engine))

    def evaluate(
        self,
        *,
        pairs: int | str | None = None,
        paths: FilePath | Iterable[Iterable[object]] | None = None,
        seed: int = 0,
    ) -> Evaluation:
        """Measure every strategy on 2,000 random pairs, a count of them, or "all".

        `paths` are routes that people took, in a file or as lists of names. They are scored too, and supply the
        pairs.
        """
        from graphnav.formats.tables.pair_sources import named_routes
        from graphnav.navigation.evaluation import evaluate_network

        if pairs is not None and paths is not None:
            raise InputError("The routes of --paths supply the pairs, so leave --pairs out.")
        routes = None if paths is None else named_routes(paths)
        return self._reader.read(lambda snapshot: evaluate_network(snapshot, pairs, routes, seed))

    # EvoCut and degrees

    def ball(self, node: object, radius: int, *, engine: str = "auto") -> Ball:
        """The nodes within `radius` edges of a node, those on its boundary, and the size of its cut."""
        from graphnav.growth.evocut.power import ball

        read = self._reader.read if engine == "memory" else self._query
        return read(lambda snapshot: ball(snapshot, str(node), radius, engine))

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

    # Looking at it

    def browse(
        self,
        view: str | Path = "hotspots",
        *nodes: object,
        by: str | None = None,
        strategy: str | None = None,
        seed: int = 0,
        radius: int | None = None,
        top: int | None = None,
        browser_url: str | None = None,
    ) -> BrowserView:
        """A link to Neo4j Browser: hotspots, rewards, node, route, ball, growth or style, or a Path that you have.

        `nodes` are one for node and ball, and two for route. `top` is how many hotspots, arcs or nodes to draw.

        Raises:
            NotLearnedError: The view needs `learn` first.
        """
        from graphnav.views.browsing import browse

        return self._query(
            lambda snapshot: browse(
                snapshot,
                view,
                nodes,
                by=by,
                strategy=strategy,
                seed=seed,
                radius=radius,
                top=top,
                browser_url=browser_url,
            )
        )

    def report(self, file: FilePath, *, replace: bool = False, seed: int = 0) -> pathlib.Path:
        """Write one self-contained HTML file about the network, and return its path.

        Raises:
            ConflictError: The file exists, and `replace` is not set.
        """
        from graphnav.views.report import write_report

        return write_report(self._reader, file, replace=replace, seed=seed)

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
        """Write the network with its flags and rewards as CSV, GraphML, GEXF or node-link JSON. Return the files."""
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
        label: str | None = None,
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
