"""The cop numbers of a stream of graphs."""

import itertools
import os
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence

from . import _graphs, _native
from ._arguments import limits, wrong_type
from ._errors import InputError, LimitError
from ._graphs import Columns, GraphLike, Reading
from ._rules import AskedRules, Game, Rules, Unpack

# Batches grow while they take less than this, so that quick graphs share the cost of a call and slow ones come soon.
_SECONDS_PER_BATCH = 0.1
_LARGEST_BATCH = 1 << 18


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
    is_one_graph = isinstance(graphs, str | bytes | os.PathLike) or hasattr(graphs, "adjacency")
    if is_one_graph or not isinstance(graphs, Iterable):
        raise wrong_type("graphs", "an iterable of graphs, such as a list or an open graph6 file", graphs)
    asked = AskedRules("cop_numbers", game, rules)
    reading = Reading(format, columns, diagonal, asked.before_graph.directed)
    stream = _Stream(iter(graphs), asked, reading, limits(time_limit, memory_limit, threads))
    # A generator that yielded each number would take longer than the census does.
    return itertools.chain.from_iterable(stream.batches())


class _Stream:
    def __init__(
        self, graphs: Iterator[GraphLike], asked: AskedRules, reading: Reading, within: _native.Limits
    ) -> None:
        self._graphs = graphs
        self._asked = asked
        self._reading = reading
        self._limits = within
        self._batch = _native.Batch()
        self._done = 0
        self._notes: set[str] = set()

    def batches(self) -> Iterator[Sequence[int | None]]:
        size = 1
        while not self._batch.is_last:
            began = time.monotonic()
            try:
                after_batch = self._fill(size)
            except Exception:
                yield from self._solve_batch()
                raise
            yield from self._solve_batch()
            self._done += len(after_batch)
            yield after_batch
            is_quick = time.monotonic() - began < _SECONDS_PER_BATCH
            size = min(2 * size, _LARGEST_BATCH) if is_quick else max(size // 2, 1)

    def _fill(self, size: int) -> list[int | None]:
        """Fills the batch. A graph that cannot join it ends it, and its number is returned."""
        while other := self._batch.fill(self._graphs, size):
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

    def _solve_batch(self) -> Iterator[Sequence[int | None]]:
        if not len(self._batch):
            return
        numbers, notes, cause = self._batch.solve(self._asked.before_graph, self._limits)
        self._warn(notes)
        self._done += len(numbers)
        yield numbers
        if cause is not None:
            raise InputError(self._at(0, cause))

    def _at(self, offset: int, cause: str) -> str:
        """The message for the graph that is `offset` places after the last with a number."""
        return f"graphs[{self._done + offset}]: {cause.removeprefix('graph: ')}"

    def _warn(self, notes: Iterable[str]) -> None:
        """Each note is given once, at the line that asks for the next number."""
        for note in sorted(set(notes) - self._notes):
            self._notes.add(note)
            warnings.warn(note, stacklevel=4)
