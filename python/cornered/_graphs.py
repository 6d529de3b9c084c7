"""Turns the caller's graph into a native one, and keeps the caller's labels for its vertices."""

import csv
import io
import math
import os
import re
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from . import _native
from ._arguments import flag, optional_text
from ._errors import InputError
from ._listings import Listing, has_directions, hashable, listing_of
from ._occupancy import OccupancyGrid


class _NetworkX(Protocol):
    def adjacency(self) -> Iterable[Any]: ...


class _Sage(Protocol):
    def vertex_iterator(self) -> Iterable[Any]: ...


GraphLike: TypeAlias = (
    _NetworkX | _Sage | OccupancyGrid | Mapping[Any, Iterable[Any]] | Iterable[Any] | str | bytes | os.PathLike[str]
)
Points: TypeAlias = Sequence[Sequence[float]]
Columns: TypeAlias = str | Sequence[str | int]

_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
# A picture of a grid is as large as its furthest cell.
_FURTHEST_CELL = 10_000


class Labelled:
    """The label of each vertex of a native graph."""

    def __init__(self, labels: Iterable[Hashable], names: Iterable[str], *, answers_to_names: bool = False) -> None:
        """`names` are the native graph's. A file's vertices answer to them too, as they do on the command line."""
        self.labels: tuple[Any, ...] = tuple(labels)
        self.names = tuple(names)
        self._aliases = self.names if answers_to_names else ()

    @classmethod
    def of_file(cls, native: _native.Graph) -> "Labelled":
        names = native.names()
        are_numbers = all(map(_PLAIN_INTEGER.fullmatch, names))
        return cls(native.cells() or (map(int, names) if are_numbers else names), names, answers_to_names=True)

    @cached_property
    def _indices(self) -> dict[Hashable, int]:
        return {label: index for labels in (self._aliases, self.labels) for index, label in enumerate(labels)}

    def index(self, label: Any) -> int:
        index = self._indices.get(hashable(label))
        if index is None:
            raise InputError(f"the graph has no vertex {label!r}")
        return index

    def named(self, indices: Iterable[int]) -> tuple[Any, ...]:
        return tuple(self.labels[index] for index in indices)


@dataclass(frozen=True)
class Reading:
    """How a graph is to be read."""

    format: str | None
    columns: Columns | None
    diagonal: bool
    directed: bool

    def __post_init__(self) -> None:
        optional_text("format", self.format)
        flag("diagonal", self.diagonal)
        _spelled(self.columns)


class ReadGraph:
    """A native graph. A file's labels are made only if they are needed, since it may have millions."""

    def __init__(
        self, native: _native.Graph, notes: list[str], labelled: Labelled | None = None, points: Points | None = None
    ) -> None:
        self.native = native
        self.notes = notes
        """What was ignored or assumed."""
        self.points = points
        """Where the caller draws each vertex. Those of a file are in the native graph."""
        self._labelled = labelled

    def labelled(self) -> Labelled:
        if self._labelled is None:
            self._labelled = Labelled.of_file(self.native)
        return self._labelled

    def name_of(self, label: Any) -> str:
        labelled = self.labelled()
        return labelled.names[labelled.index(label)]


def read(graph: GraphLike, reading: Reading, limits: _native.Limits) -> ReadGraph:
    """Whatever was ignored or assumed becomes a warning, at the caller of the public function."""
    result = read_quietly(graph, reading, limits)
    for note in result.notes:
        warnings.warn(note, stacklevel=3)
    return result


def read_quietly(graph: GraphLike, reading: Reading, limits: _native.Limits) -> ReadGraph:
    if isinstance(graph, OccupancyGrid):
        graph = graph._map
    if isinstance(graph, str | bytes | os.PathLike):
        source = Path(graph) if isinstance(graph, os.PathLike) else graph
        columns = _spelled(reading.columns)
        try:
            native = _native.Graph.read(
                source, reading.format, columns, bool(reading.diagonal), reading.directed, limits
            )
        except TypeError:
            raise InputError(f"graph: {graph!r:.60} is neither valid text nor a path") from None
        return ReadGraph(native, native.notes)
    if reading.format is not None or reading.columns is not None or reading.diagonal:
        raise InputError("format, columns and diagonal apply only to a file, its text or a family")
    listing = listing_of(graph, reading.directed)
    notes = []
    if has_directions(graph) and not reading.directed:
        notes.append("graph: ignored directions")
    if listing.has_weights:
        notes.append("graph: ignored weights")
    if listing.is_two_way and reading.directed:
        notes.append("graph: edges with no direction go both ways")
    return _build(listing, notes, is_directed=reading.directed and not listing.is_two_way)


def _spelled(columns: Columns | None) -> str | None:
    """The columns as the command line takes them."""
    if columns is None or isinstance(columns, str):
        return columns
    if not isinstance(columns, Sequence):
        raise InputError(f"columns: expected two names or numbers, found {columns!r}")
    row = io.StringIO()
    csv.writer(row, lineterminator="").writerow(columns)
    return row.getvalue()


def _build(listing: Listing, notes: list[str], *, is_directed: bool) -> ReadGraph:
    indices = {label: index for index, label in enumerate(listing.vertices)}

    def index(label: Any) -> int:
        return indices.setdefault(hashable(label), len(indices))

    try:
        pairs = [(index(edge[0]), index(edge[1])) for edge in listing.edges]
    except InputError as error:
        raise InputError(f"graph: {error}") from None
    labels = list(indices)
    names = _names(labels)
    native = _native.Graph(names, pairs, is_directed, _cells(labels, pairs))
    return ReadGraph(native, notes, Labelled(labels, names), _points(labels, listing.points))


def _points(labels: list[Any], given: Mapping[Any, Any]) -> Points | None:
    """A point for each vertex, if each has one. They serve only for drawing, so a bad one is no error."""
    try:
        points = [(float(x), float(y)) for x, y in (given[label] for label in labels)]
    except (KeyError, OverflowError, TypeError, ValueError):
        return None
    return points if all(math.isfinite(x) and math.isfinite(y) for x, y in points) else None


def _names(labels: list[Any]) -> list[str]:
    """Distinct names, for pictures and saved files. A tuple is written as a map's cell is."""
    names = [",".join(map(str, label)) if isinstance(label, tuple) else str(label) for label in labels]
    return names if len(set(names)) == len(names) else [f"{name} #{index}" for index, name in enumerate(names)]


def _cells(labels: list[Any], edges: list[tuple[int, int]]) -> list[tuple[int, int]] | None:
    """The labels, if they are the cells of a grid in which all neighbours are joined, so that it is drawn as one."""

    def is_cell(label: Any) -> bool:
        return (
            type(label) is tuple and len(label) == 2 and all(type(x) is int and 0 <= x < _FURTHEST_CELL for x in label)
        )

    if not labels or not all(map(is_cell, labels)):
        return None
    cells = set(labels)
    steps = {((x, y), other) for x, y in labels for other in ((x + 1, y), (x, y + 1)) if other in cells}
    return labels if steps == {tuple(sorted((labels[a], labels[b]))) for a, b in edges} else None
