"""Games on graphs."""

import json
import os
import time
import warnings
from dataclasses import dataclass
from typing import Literal, SupportsIndex

from . import _graphs, _native
from ._arguments import count, file_path, flag, limits
from ._errors import LimitError
from ._graphs import Columns, GraphLike, Labelled, Reading
from ._rules import AskedRules, Game, Rules, Unpack
from ._solution import Solution, solution_of, solution_of_unread


def cop_number(
    graph: GraphLike,
    game: Game = "classic",
    *,
    format: str | None = None,
    columns: Columns | None = None,
    diagonal: bool = False,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> int:
    """The least number of pursuers that can force a capture.

    `graph` is a NetworkX or Sage graph, an edge list, a mapping to neighbours, a graph6 string, a family such as
    "grid:8x8", or a path. The keywords of `Rules` change the game.

    Raises `LimitError`, with the bounds that are known, if a limit leaves it undecided.
    """
    asked = AskedRules("cop_number", game, rules)
    reading = Reading(format, columns, diagonal, asked.before_graph.directed)
    started = time.monotonic()
    read = _graphs.read(graph, reading, limits(time_limit, memory_limit, threads))
    native_rules = asked.with_names(read.name_of)
    return _native.number(read.native, native_rules, limits(_time_left(time_limit, started), memory_limit, threads))


@dataclass(frozen=True, kw_only=True)
class Number:
    """What is known of the least number of pursuers that win, and what gave each bound."""

    number: int | None
    """None if a limit left it undecided."""
    lower_bound: int
    upper_bound: int
    lower_bound_by: tuple[str, ...]
    """Such as ("girth",). There are several if components differ, or if corners were removed first."""
    upper_bound_by: tuple[str, ...]
    memory_needed: int | None
    saved: bool
    """Whether a proof was written."""


def number(
    graph: GraphLike,
    game: Game = "classic",
    *,
    save: str | os.PathLike[str] | None = None,
    format: str | None = None,
    columns: Columns | None = None,
    diagonal: bool = False,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Number:
    """As `cop_number`, with what gave each bound. An undecided number is no exception here.

    `save` is a file for the smallest witness of each bound, which `verify` checks. If a witness does not fit the
    limits, there is a warning and no file.
    """
    asked = AskedRules("number", game, rules)
    reading = Reading(format, columns, diagonal, asked.before_graph.directed)
    started = time.monotonic()
    read = _graphs.read(graph, reading, limits(time_limit, memory_limit, threads))
    left = limits(_time_left(time_limit, started), memory_limit, threads)
    path = None if save is None else file_path("save", save)
    text, unsaved = _native.number_as_json(read.native, asked.with_names(read.name_of), path, left)
    if unsaved is not None:
        warnings.warn(f"the proof was not saved to {path}: {unsaved}", stacklevel=2)
    fields = json.loads(text)
    return Number(
        number=fields["number"],
        lower_bound=fields["lower_bound"],
        upper_bound=fields["upper_bound"],
        lower_bound_by=tuple(fields["lower_bound_by"]),
        upper_bound_by=tuple(fields["upper_bound_by"]),
        memory_needed=fields["memory_needed"],
        saved=path is not None and unsaved is None,
    )


def solve(
    graph: GraphLike,
    cops: SupportsIndex | None = None,
    game: Game = "classic",
    *,
    strategy: bool = True,
    proof: bool = False,
    format: str | None = None,
    columns: Columns | None = None,
    diagonal: bool = False,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Solution:
    """Tells who wins with `cops` pursuers, or by default with the least that win, and how.

    `graph` and the rules are as for `cop_number`. Without `strategy`, a robber in sight takes less memory, but the
    result has no moves, values or picture. A limit gives the verdict "unknown", not an exception.

    With `proof`, `Solution.save` writes all that `verify` needs to confirm the verdict, also for a quarry that is not
    always seen: that it escapes, that no plan is shorter, and, without `cops`, that fewer lose.
    """
    team = None if cops is None else count("cops", cops)
    strategy = flag("strategy", strategy)
    proof = flag("proof", proof)
    asked = AskedRules("solve", game, rules)
    reading = Reading(format, columns, diagonal, asked.before_graph.directed)
    started = time.monotonic()
    try:
        read = _graphs.read(graph, reading, limits(time_limit, memory_limit, threads))
    except LimitError as limit:
        return solution_of_unread(asked, team, limit)
    left = limits(_time_left(time_limit, started), memory_limit, threads)
    native = _native.solve(read.native, team, asked.with_names(read.name_of), strategy, proof, left)
    points = read.points or read.native.points()
    return solution_of(native, read.labelled(), points, is_team_given=team is not None)


def _time_left(time_limit: float | None, started: float) -> float | None:
    """Reading counts as work. It is counted in tenths of a second, so that a quick one leaves the limit as given."""
    return None if time_limit is None else max(0.0, time_limit - round(time.monotonic() - started, 1))


def load(
    path: str | os.PathLike[str],
    *,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Solution:
    """Reads a strategy, a plan or a proof that `Solution.save` or `cornered cops solve --save` wrote."""
    native = _native.load(file_path("path", path), limits(time_limit, memory_limit, threads))
    return solution_of(native, Labelled.of_file(native.graph()), None, is_team_given=True)


@dataclass(frozen=True, kw_only=True)
class Verification:
    """What the checker says of a saved claim. It is true if the claim is valid."""

    verdict: Literal["valid", "refuted"]
    claim: str
    reason: str | None
    cop_number: int | None
    """The number, if the file proves it."""

    def __bool__(self) -> bool:
        return self.verdict == "valid"


def verify(
    path: str | os.PathLike[str], *, time_limit: float | None = None, memory_limit: int | str | None = None
) -> Verification:
    """Checks a saved strategy, plan, proof or number with the checker, which shares no code with the solver."""
    return Verification(**json.loads(_native.verify(file_path("path", path), limits(time_limit, memory_limit, None))))
