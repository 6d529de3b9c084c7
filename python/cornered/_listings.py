"""The vertices and edges of a graph that the caller holds in memory. What could be read in two ways is refused."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from ._arguments import is_number
from ._errors import InputError

_OTHER_READINGS = "; pass a map as cornered.OccupancyGrid(array), and a matrix as nx.from_numpy_array(array)"


@dataclass(frozen=True)
class Listing:
    """A graph as the caller holds it."""

    vertices: Iterable[Any]
    """The vertices that are listed apart from the edges."""
    edges: Iterable[Sequence[Any]]
    is_two_way: bool = False
    """Whether it says that its edges have no direction."""
    has_weights: bool = False
    points: Mapping[Any, Any] = field(default_factory=dict)
    """Where it draws its vertices, if it says so."""


def has_directions(graph: Any) -> bool:
    return bool(getattr(graph, "is_directed", bool)())


def listing_of(graph: Any, directed: bool) -> Listing:
    if isinstance(graph, type):
        raise InputError(f"graph: expected a graph, found the class {graph.__name__}")
    if hasattr(graph, "adjacency") and hasattr(graph, "nodes"):
        return _of_networkx(graph)
    if hasattr(graph, "vertex_iterator"):
        return _of_sage(graph)
    # NetworkX's views of edges, nodes and degrees all look like mappings or lists of pairs.
    kind = type(graph).__name__
    is_view = type(graph).__module__ == "networkx.classes.reportviews"
    if is_view and "Edge" in kind:
        edges = list(graph)
        # A multigraph's edge may have its key after its ends, and before any data.
        has_keys = kind.endswith("MultiEdgeView") or getattr(graph, "keys", None) is True
        has_weights = any(len(edge) > 2 + has_keys and _is_weighted(edge[-1]) for edge in edges)
        return Listing([], edges, is_two_way=not kind.startswith(("Out", "In")), has_weights=has_weights)
    if isinstance(graph, Mapping) and not is_view:
        return _of_neighbours(graph)
    rows = graph.tolist() if hasattr(graph, "tolist") else graph
    # A data frame would yield its column names, and a sparse matrix its rows.
    if is_view or not isinstance(rows, Iterable) or hasattr(rows, "shape"):
        raise InputError(f"graph: expected a NetworkX graph, an edge list, a graph6 string or a path, found {kind}")
    if str(getattr(graph, "dtype", "")) == "bool":
        raise InputError(f"graph: an array of booleans is no edge list{_OTHER_READINGS}")
    edges = [_edge(number, edge, directed) for number, edge in enumerate(rows, start=1)]
    extras = [edge[2] for edge in edges if len(edge) == 3]
    return Listing([], edges, has_weights=any(isinstance(extra, float) or _is_weighted(extra) for extra in extras))


def _of_networkx(graph: Any) -> Listing:
    edges = list(graph.edges(data=True))
    return Listing(
        graph.nodes,
        edges,
        is_two_way=not has_directions(graph),
        has_weights=any(data and _is_weighted(data) for _, _, data in edges),
        points={
            vertex: data.get("pos", (data.get("x"), data.get("y"))) for vertex, data in graph.nodes(data=True) if data
        },
    )


def _of_sage(graph: Any) -> Listing:
    return Listing(
        graph.vertex_iterator(),
        graph.edge_iterator(labels=False),
        is_two_way=not has_directions(graph),
        has_weights=bool(getattr(graph, "weighted", bool)()),
        points=getattr(graph, "get_pos", dict)() or {},
    )


def _of_neighbours(neighbours: Mapping[Any, Any]) -> Listing:
    edges = []
    for vertex, others in neighbours.items():
        if isinstance(others, str | bytes) or not isinstance(others, Iterable):
            raise InputError(f"graph, vertex {vertex!r}: expected a list of neighbours, found {others!r}")
        edges += [(vertex, hashable(other)) for other in others]
    is_keyed_by_pairs = all(isinstance(key, tuple) and isinstance(value, Mapping) for key, value in neighbours.items())
    if neighbours and is_keyed_by_pairs and not any(other in neighbours for _, other in edges):
        raise InputError(
            "graph: this maps edges to their data, not vertices to their neighbours; pass its keys as a list"
        )
    extras = (extra for others in neighbours.values() if isinstance(others, Mapping) for extra in others.values())
    return Listing(neighbours, edges, has_weights=any(map(_is_weighted, extras)))


def _edge(number: int, edge: Any, directed: bool) -> tuple[Any, ...]:
    if directed and isinstance(edge, Set):
        raise InputError(f"graph, edge {number}: a set has no direction; pass a pair")
    is_row = isinstance(edge, Iterable) and not isinstance(edge, str | bytes | Mapping) and not hasattr(edge, "nodes")
    items = tuple(edge) if is_row else ()
    # Three like items may as well be a row of a matrix, or three neighbours.
    has_weight = len(items) == 3 and isinstance(items[2], float) and not isinstance(items[0], float)
    has_data = len(items) == 3 and (items[2] is None or isinstance(items[2], Mapping))
    if not (len(items) == 2 or has_weight or has_data):
        advice = "; for an edge list with weights, pass the first two columns" if len(items) == 3 else ""
        if items and all(map(is_number, items)):
            advice += _OTHER_READINGS
        raise InputError(f"graph, edge {number}: expected two vertices, found {edge!r:.60}{advice}")
    return items


def _is_weighted(extra: Any) -> bool:
    """Whether an edge's data is a weight, or holds one. Every step counts as 1, so that weight is not ignored."""
    weight: Any = extra.get("weight") if isinstance(extra, Mapping) else extra
    return is_number(weight) and bool(weight != 1)


def hashable(label: Any) -> Hashable:
    """Lists and arrays, as JSON and NumPy give cells, stand for tuples."""
    if isinstance(label, list) or getattr(label, "ndim", None):
        return tuple(map(hashable, label))
    try:
        hash(label)
    except TypeError:
        raise InputError(f"{label!r:.60} cannot be a vertex, since it is not hashable") from None
    if isinstance(label, float) and math.isnan(label):
        raise InputError("nan cannot be a vertex")
    vertex: Hashable = label
    return vertex
