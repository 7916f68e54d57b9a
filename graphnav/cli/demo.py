"""The command that shows the main job from end to end."""

from graphnav.cli.application import command
from graphnav.cli.learning import describe_learning
from graphnav.cli.output import aligned, size_of
from graphnav.cli.path import describe_path
from graphnav.cli.session import Session
from graphnav.cli.views import describe_link
from graphnav.errors import ConflictError

NAME = "les-miserables"
NEXT_STEPS = (
    f"path {NAME} Napoleon Gavroche --strategy greedy --explain",
    f"rewards {NAME} Cosette",
    f"evaluate {NAME}",
    f"report {NAME} report.html",
    "load YOUR_FILE --name mine",
    "server stop",
)


@command(asks=True, connects=False)
def demo(session: Session) -> None:
    """Load, learn and navigate Les Misérables.

    It always uses graphnav's own Neo4j.

    Example: graphnav demo
    """
    import networkx as nx

    session.uri, session.local = None, True
    db = session.db
    novel = nx.les_miserables_graph()
    network = db[NAME] if NAME in db else db.load(novel, NAME)
    summary = network.info()
    if (summary.nodes, summary.edges) != (len(novel), novel.number_of_edges()):
        raise ConflictError(
            f"The demo needs the name {NAME!r}, and another network has it. Drop that one first."
        )
    learning = network.learn(seed=1, engine="cypher")
    hotspots, path = network.hotspots(5), network.path("Napoleon", "Gavroche", "greedy")
    view = network.browse()
    session.show(
        vars(summary) | {"learning": learning, "hotspots": hotspots, "path": path.nodes, "browser": view.url},
        f"{size_of(summary)}. Characters are linked if they share a chapter (Knuth, 1993).",
        describe_learning(learning),
        *("", "Where random walkers met most often:", *aligned(hotspots)),
        *("", "A route that climbs the rewards to a hotspot:", *describe_path(path, {})),
        *("", "The hotspots and their rewards in Neo4j Browser:", *describe_link(view)),
        *("", "Try next:", *(f"  graphnav {step}" for step in NEXT_STEPS)),
    )
