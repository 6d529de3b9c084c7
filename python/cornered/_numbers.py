"""The cop numbers of a stream of graphs."""

import io
import itertools
import os
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence

from . import _graphs, _native
from ._arguments import items, limits, wrong_type
from ._errors import InputError, LimitError
from ._graphs import Columns, GraphLike, Reading
from ._rules import AskedRules, Game, Rules, Unpack

# Batches grow while they take less than this, so that quick graphs share the cost of a call and slow ones come soon.
_SECONDS_PER_BATCH = 0.1
_LARGEST_BATCH = 1 << 18
# A large batch that takes this long has met slower graphs. It gives the numbers so far, and goes on in small parts.
_MOST_SECONDS = 1.0
_FORMATS_OF_LINES = (None, "graph6", "sparse6", "digraph6", "g6", "s6", "d6")


def cop_numbers(
    graphs: Iterable[GraphLike],
    game: Game = "classic",
    *,
    format: str | None = None,
    columns: Columns | None = None,
    diagonal: bool = False,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Iterator[int | None]:
    """Yields the `cop_number` of each of `graphs`, in order, or None if a limit leaves it undecided.

    `graphs` may be endless, or an open graph6 file. It is read ahead, in batches that are solved as a census is. The
    limits are for each graph. A bad graph raises `InputError`, after the numbers of those before it.
    """
    expected = "an iterable of graphs, such as a list, a dictionary's values() or an open graph6 file"
    # These can be iterated too, but over letters, keys or vertices.
    if isinstance(graphs, str | bytes | Mapping) or hasattr(graphs, "adjacency"):
        raise wrong_type("graphs", expected, graphs)
    asked = AskedRules("cop_numbers", game, rules)
    reading = Reading(format, columns, diagonal, asked.before_graph.directed)
    within = limits(time_limit, memory_limit, threads)
    stream = _Stream(items("graphs", expected, graphs), asked, reading, within, threads or os.cpu_count() or 1)
    # A generator that yielded each number would take longer than the census does.
    return itertools.chain.from_iterable(stream.batches())


class _Stream:
    def __init__(
        self, graphs: Iterator[GraphLike], asked: AskedRules, reading: Reading, within: _native.Limits, threads: int
    ) -> None:
        self._graphs = graphs
        self._asked = asked
        self._reading = reading
        self._limits = within
        takes_lines = reading.format in _FORMATS_OF_LINES and reading.columns is None
        self._batch = _native.Batch(takes_lines, isinstance(graphs, io.IOBase))
        self._least_size = threads
        self._size = threads
        self._done = 0
        self._notes: set[str] = set()

    def batches(self) -> Iterator[Sequence[int | None]]:
        while not self._batch.is_last:
            began = time.monotonic()
            try:
                large_graphs_number = self._fill()
            except Exception:
                yield from self._solve_batch(began)
                raise
            yield from self._solve_batch(began)
            self._done += len(large_graphs_number)
            yield large_graphs_number

    def _fill(self) -> list[int | None]:
        """Fills the batch, and returns an empty list.

        A graph that is too large for the batch ends it. That graph is solved at once, and the list holds its number.
        """
        while other := self._batch.fill(self._graphs, self._size):
            try:
                read = _graphs.read_quietly(other[0], self._reading, self._limits)
                self._warn(read.notes)
                rules = self._asked.with_names(read.name_of)
                if not self._batch.add(read.native, rules):
                    return [_native.number(read.native, rules, self._limits)]
            except LimitError:
                return [None]
            except InputError as error:
                raise type(error)(self._at(len(self._batch), str(error))) from None
        return []

    def _solve_batch(self, began: float) -> Iterator[Sequence[int | None]]:
        while len(self._batch):
            seconds = _MOST_SECONDS if self._size > self._least_size else None
            numbers, notes, cause = self._batch.solve(self._size, seconds, self._asked.before_graph, self._limits)
            self._resize(time.monotonic() - began)
            self._warn(notes)
            self._done += len(numbers)
            yield numbers
            if cause is not None:
                raise InputError(self._at(0, cause))
            began = time.monotonic()

    def _resize(self, seconds: float) -> None:
        """`seconds` is what the last batch took."""
        if seconds < _SECONDS_PER_BATCH:
            self._size = min(2 * self._size, _LARGEST_BATCH)
        elif seconds < _MOST_SECONDS:
            self._size = max(self._size // 2, self._least_size)
        else:
            self._size = self._least_size

    def _at(self, offset: int, cause: str) -> str:
        """The message for the graph that is `offset` places after the last with a number."""
        return f"graphs[{self._done + offset}]: {cause.removeprefix('graph: ')}"

    def _warn(self, notes: Iterable[str]) -> None:
        """Each note is given once, at the line that asks for the next number."""
        for note in sorted(set(notes) - self._notes):
            self._notes.add(note)
            warnings.warn(note, stacklevel=4)
