"""The result of `solve`, in the caller's own labels."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal, cast

from . import _native
from ._arguments import choice, count, file_path, items
from ._errors import InputError, LimitError
from ._graphs import Labelled, Points
from ._moves import Moves, Side
from ._portable import Tables
from ._rules import AskedRules, Game, Rules, rules_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, kw_only=True)
class Step:
    """A move in a plan for cops with limited sight. Each branch holds the index of a later step."""

    cops: tuple[Any, ...]
    """Where the cops stand."""
    robber: frozenset[Any]
    """Where the robber may be, over all games that come to this step."""
    to: tuple[Any, ...]
    """Where each cop goes."""
    seen: Mapping[Any, int]
    """The next step, by the vertex on which the robber is seen after his turn."""
    lost: Mapping[Any, int]
    """Failing that, the next step by the vertex on which he was seen after the cops' move."""
    otherwise: int | None
    """Failing that, the next step. If there is none, he has been caught."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Solution:
    """Who wins a game on a graph, and how. It comes from `solve` or `load`, and is true if capture is forced."""

    verdict: Literal["caught", "escapes", "unknown"]
    game: Game
    """The named game that the rules are, or add to."""
    rules: Rules = field(default_factory=Rules)
    cops: int | None
    """How many pursuers play. None if the least that win was asked for, and is unknown."""
    rounds: int | None
    """The rounds from the best start. None unless the verdict is "caught"."""
    start: tuple[Any, ...] | None
    """The pursuers' best start; empty for hunters. None unless the verdict is "caught"."""
    worst_rounds: int | None
    """The most rounds over all positions with the cops to move. None if the robber can hide, or escapes from any."""
    shortest: bool
    """Whether it is proved that these pursuers cannot be faster."""
    plan: tuple[tuple[Any, ...], ...] | None
    """For an unseen quarry that is caught: where the pursuers go or shoot in each round."""
    steps: tuple[Step, ...] | None = None
    """For a robber who is caught with limited sight: the cops' plan. Its first step is the start."""
    lower_bound: int
    upper_bound: int
    """With `lower_bound`, what this solve showed of the cop number."""
    memory_needed: int | None
    """The estimate, in bytes, for a table that was past the memory limit."""
    unproved: str | None = None
    """After `solve(proof=True)`: the claims whose proof a limit has cost, and that limit."""

    if TYPE_CHECKING:
        # They are no fields, so that `dataclasses.asdict` gives plain data.
        _graph: ClassVar[Labelled]
        _tables: ClassVar[Tables]

    @property
    def vertices(self) -> tuple[Any, ...]:
        """The labels, in the order that `values_by_index` numbers them."""
        return self._graph.labels

    @property
    def edges(self) -> NDArray[np.int64]:
        """A row of two indices into `vertices` for each edge, or for each arc if the game is directed."""
        import numpy as np

        return np.frombuffer(self._tables.edges, dtype=np.uint32).astype(np.int64).reshape(-1, 2)

    def cops_move(self, cops: Collection[Any], robber: Any) -> tuple[Any, ...]:
        """Where each cop goes, to capture soonest. If the robber escapes anyway, they walk towards him."""
        return self._graph.named(self._strategy().cops_move(self._team(cops), self._vertex("robber", robber)))

    def robber_move(self, cops: Collection[Any], robber: Any) -> Any:
        """Where the robber goes after the cops have moved, to last longest. He stays if he is caught or out."""
        return self.vertices[self._strategy().robber_move(self._team(cops), self._vertex("robber", robber))]

    def robber_start(self, cops: Collection[Any]) -> Any:
        """Where the robber starts against these cops, to last longest. None if the graph has only exits."""
        start = self._strategy().robber_start(self._team(cops))
        return None if start is None else self.vertices[start]

    def values(self, positions: Iterable[tuple[Collection[Any], Any]], to_move: Side = "cops") -> NDArray[np.float64]:
        """For each `(cops, robber)`, the cops' moves that are left with perfect play; infinity if he escapes."""
        return self.values_by_index(*self._arrays(positions), to_move)

    def values_by_index(self, cops: ArrayLike, robber: ArrayLike, to_move: Side = "cops") -> NDArray[np.float64]:
        """As `values`, for arrays of indices into `vertices`.

        The last axis of `cops` runs over the cops. Its other axes are broadcast against those of `robber`.
        """
        import numpy as np

        rows = self._rows(cops, robber, to_move)
        values = self._strategy().values(rows.tobytes(), to_move == "robber")
        return np.frombuffer(values, dtype=np.float64).reshape(rows.shape[:-1])

    def moves(self, positions: Iterable[tuple[Collection[Any], Any]], to_move: Side = "cops") -> Moves:
        """For each `(cops, robber)`, the value of every move of one side, and which are legal and best."""
        return self.moves_by_index(*self._arrays(positions), to_move)

    def moves_by_index(self, cops: ArrayLike, robber: ArrayLike, to_move: Side = "cops") -> Moves:
        """As `moves`, for arrays as in `values_by_index`."""
        from ._batches import MoveValuer

        rows = self._rows(cops, robber, to_move)
        valuers = self._tables.valuers
        if to_move not in valuers:
            valuers[to_move] = MoveValuer(self._strategy(), to_move, self._team_size())
        return valuers[to_move].moves(rows)

    def table(self, to_move: Side = "cops") -> NDArray[np.float32]:
        """The values of all positions, so that `table[cop, ..., cop, robber]` is one. The indices are into `vertices`.

        Raises `LimitError` if it would not fit the memory limit.
        """
        from ._batches import table

        choice("to_move", to_move, "cops", "robber")
        return table(self._strategy(), to_move, self._team_size(), len(self.vertices))

    def hiding(self) -> tuple[frozenset[Any], ...] | None:
        """Where an unseen quarry may be at the start, and after each round. None without a plan."""
        trail = None if self.plan is None else self._tables.held().hiding()
        return None if trail is None else tuple(frozenset(self._graph.named(places)) for places in trail)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the strategy or the plan, with any proof, for `load`, `verify` and the command line."""
        if self.unproved is not None:
            warnings.warn(self.unproved, stacklevel=2)
        self._tables.held().save(file_path("path", path))

    def svg(self, *, position: tuple[Collection[Any], Any] | None = None, panel: int | None = None) -> str | None:
        """A picture of one game with perfect play, or of the plan. None without a strategy or a plan.

        The game starts from `position`, which is `(cops, robber)` with the cops to move, or else from the best start.
        With `panel`, only the position after that round is drawn, with no title or legend. Round 0 is the start.
        """
        start = None if position is None else self._position("position", position)
        return self._tables.svg(start, None if panel is None else count("panel", panel))

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def __bool__(self) -> bool:
        return self.verdict == "caught"

    def __str__(self) -> str:
        return self._tables.text

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in ("verdict", "game", "cops", "rounds", "start"))
        return f"Solution({fields})"

    def _team_size(self) -> int:
        self._strategy()
        return self.cops or 0

    def _strategy(self) -> _native.Solution:
        if self.rules.get("sight"):
            raise InputError("these cops see the robber only nearby, so they have steps, and no moves or values")
        if self.game in ("blind", "hunters"):
            raise InputError("these pursuers never see the quarry, so they have a plan, and no moves or values")
        if self._tables.native is not None:
            return self._tables.native
        raise InputError(
            "there is no strategy to ask, since "
            + ("the verdict is unknown" if self.verdict == "unknown" else "the game was solved with strategy=False")
        )

    def _team(self, cops: Collection[Any]) -> list[int]:
        team = self._team_size()
        if isinstance(cops, str) or not hasattr(cops, "__len__") or getattr(cops, "ndim", 1) == 0 or len(cops) != team:
            raise InputError(f"cops: expected a sequence with a vertex for each of {team}, found {cops!r:.60}")
        return [self._vertex("cops", cop) for cop in cops]

    def _vertex(self, argument: str, label: Any) -> int:
        try:
            return self._graph.index(label)
        except InputError as error:
            raise InputError(f"{argument}: {error}") from None

    def _position(self, argument: str, position: Any) -> tuple[list[int], int]:
        if not isinstance(position, tuple | list) or len(position) != 2:
            raise InputError(f"{argument}: expected a pair (cops, robber), found {position!r:.60}")
        self._strategy()
        try:
            return self._team(position[0]), self._vertex("robber", position[1])
        except InputError as error:
            raise InputError(f"{argument}, read as (cops, robber): {error}") from None

    def _arrays(self, positions: Iterable[Any]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The cops and the robbers of `positions`, as indices."""
        import numpy as np

        team = self._team_size()
        listed = items("positions", "a list of pairs (cops, robber)", positions)
        pairs = (self._position(f"positions[{index}]", position) for index, position in enumerate(listed))
        rows = np.array([[*cops, robber] for cops, robber in pairs], dtype=np.int64).reshape(-1, team + 1)
        return rows[:, :team], rows[:, team]

    def _rows(self, cops: ArrayLike, robber: ArrayLike, to_move: Side) -> NDArray[np.uint32]:
        from ._batches import position_rows

        team = self._team_size()
        choice("to_move", to_move, "cops", "robber")
        return position_rows(self._strategy(), cops, robber, team, len(self.vertices))


def _step_of(fields: Mapping[str, Any], label_of: Callable[[str], Any]) -> Step:
    return Step(
        cops=tuple(map(label_of, fields["cops"])),
        robber=frozenset(map(label_of, fields["robber"])),
        to=tuple(map(label_of, fields["to"])),
        seen={label_of(name): step for name, step in fields["seen"].items()},
        lost={label_of(name): step for name, step in fields["lost"].items()},
        otherwise=fields["otherwise"],
    )


def solution_of(native: _native.Solution, graph: Labelled, points: Points | None, *, is_team_given: bool) -> Solution:
    """The answer of `cops solve --json`, with labels in place of names."""
    answer = json.loads(native.json())
    label_of = dict(zip(graph.names, graph.labels, strict=True)).__getitem__
    is_team_known = is_team_given or answer["verdict"] != "unknown"
    start = answer["start"]
    plan = answer.get("plan")
    steps = answer.get("steps")
    solution = Solution(
        verdict=answer["verdict"],
        game=answer["game"],
        rules=rules_of(answer["rules"], label_of),
        cops=answer["cops"] if is_team_known else None,
        rounds=answer["rounds"],
        start=None if start is None else tuple(map(label_of, start)),
        worst_rounds=answer["worst_rounds"],
        # With the robber in sight a capture is always the shortest, and the JSON does not say so.
        shortest=answer.get("shortest", answer["verdict"] == "caught"),
        plan=None if plan is None else tuple(tuple(map(label_of, team)) for team in plan),
        steps=None if steps is None else tuple(_step_of(step, label_of) for step in steps),
        lower_bound=answer["lower_bound"],
        upper_bound=answer["upper_bound"],
        memory_needed=answer["memory_needed"],
        unproved=native.unproved(),
    )
    held = None if native.is_bare() else native
    tables = Tables(native.text().rstrip("\n"), native.headline(), held, bytes(native.graph().edges()), points)
    vars(solution).update(_graph=graph, _tables=tables)
    return solution


def solution_of_unread(asked: AskedRules, cops: int | None, limit: LimitError) -> Solution:
    """The verdict "unknown", with no vertices, for a graph that a limit kept from being read."""
    solution = Solution(
        verdict="unknown",
        game=cast(Game, asked.before_graph.game),
        rules=asked.without_graph(),
        cops=cops,
        rounds=None,
        start=None,
        worst_rounds=None,
        shortest=False,
        plan=None,
        lower_bound=cast(int, limit.lower_bound),
        upper_bound=cast(int, limit.upper_bound),
        memory_needed=limit.memory_needed,
    )
    vars(solution).update(_graph=Labelled([], []), _tables=Tables(str(limit), str(limit), None))
    return solution
