"""Node-link JSON as a stream."""

import json
import math
from typing import IO, Any

from graphnav.core.graph import Graph
from graphnav.formats.graphs.records import edge_records, node_records


def write_node_link(graph: Graph, stream: IO[str]) -> None:
    """Write a graph as NetworkX's `node_link_graph` reads it."""

    def record(identity: dict[str, str], values: dict[str, Any]) -> str:
        # JSON has no infinity, but every parser reads a number this large as one.
        infinite = {
            key: values.pop(key) for key, value in list(values.items()) if value in (math.inf, -math.inf)
        }
        clashing = {key: values.pop(key) for key in (*identity, "attributes") if key in values}
        text = json.dumps(
            identity | values | ({"attributes": clashing} if clashing else {}), ensure_ascii=False
        )
        extra = (f", {json.dumps(key)}: {'-' * (value < 0)}1e999" for key, value in infinite.items())
        return f"{text[:-1]}{''.join(extra)}}}"

    stream.write(
        f'{{"directed": {json.dumps(graph.directed)}, "multigraph": false, "graph": {{}},\n"nodes": [\n'
    )
    stream.write(",\n".join(record({"id": name}, values) for name, values in node_records(graph)))
    stream.write('\n],\n"edges": [\n')
    stream.write(
        ",\n".join(
            record({"source": one, "target": other}, values) for one, other, values in edge_records(graph)
        )
    )
    stream.write("\n]}\n")
