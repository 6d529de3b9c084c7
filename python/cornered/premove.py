"""Premove mates: queues of moves, fixed in advance, that mate whatever the defender does."""

import copy
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, ClassVar, Literal, Protocol, SupportsIndex, TypeVar

from . import _native
from ._arguments import count, file_path, flag, items, limits, optional_text, text
from ._cops import Verification
from ._errors import Error, InputError
from ._portable import Reports
from ._safety import Premove, Reply, Safety, safety_of
from ._scan import Chance, Scan, scan_of

__all__ = [
    "Chance",
    "Check",
    "Plan",
    "Premove",
    "Reply",
    "Safety",
    "Scan",
    "Solution",
    "Step",
    "check",
    "plan",
    "safe",
    "scan",
    "solve",
    "verify",
]

_LONGEST = 2**16 - 1


class _Move(Protocol):
    def uci(self) -> str: ...


class _Board(Protocol):
    def fen(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class _Reported:
    verdict: str

    if TYPE_CHECKING:
        # It is no field, so that `dataclasses.asdict` gives plain data.
        _reports: ClassVar[Reports]

    def pgn(self) -> str:
        """The longest defence, the refutation, or a plan with its routines as variations."""
        return self._reports.pgn

    def svg(self) -> str:
        """The queue step by step, or a plan's routines, with shading where the king may be."""
        return self._reports.svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __bool__(self) -> bool:
        return self.verdict == "mate"

    def __str__(self) -> str:
        return self._reports.text


class _Provable:
    """A result whose `_proof`, if it has one, is the file's bytes or the reason why there are none."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the proof that `proof=True` asked for. Raises `LimitError` if it did not fit the limits."""
        proof = getattr(self, "_proof", None) or InputError("no proof was made; ask for one with proof=True")
        if isinstance(proof, Error):
            raise copy.copy(proof)
        _native.save_proof(proof, file_path("path", path))


@dataclass(frozen=True, kw_only=True)
class _Answer(_Reported):
    """An answer about one queue."""

    rules: Literal["cancel", "skip"]
    attacker: Literal["white", "black"]
    queue: tuple[str, ...]
    """The entries, in UCI."""
    entries: int | None
    moves: int | None
    """The most moves that the attacker plays in any line."""
    clock_cost: float | None
    """Seconds on chess.com's clock, under the rules "cancel"."""
    draws: tuple[str, ...]
    """The draws that a chess site could call first: "repetition", "fifty_moves", "insufficient_material"."""


@dataclass(frozen=True, kw_only=True)
class Solution(_Answer, _Provable):
    """The result of `solve`, with the fields of `cornered premove solve --json`. It is true for a mate."""

    verdict: Literal["mate", "impossible", "unknown"]
    san: tuple[str, ...] = ()
    """The entries, in SAN."""
    shortest: bool
    """Whether it is proved that no queue has fewer entries."""
    lower_bound: int
    max_entries: int
    max_moves: int
    limited: bool
    """Whether `max_entries` or `max_moves` cut the search."""
    lost: tuple[str, ...] = ()
    """For "impossible" with `king`: a few squares from which even a king that is known to start there gets away."""
    lost_together: tuple[str, ...] = ()
    """If none is `lost`: a few squares that have no queue in common."""


@dataclass(frozen=True, kw_only=True)
class Check(_Answer):
    """The result of `check`, with the fields of `cornered premove check --json`. It is true for a mate."""

    verdict: Literal["mate", "refuted"]
    reason: str | None
    explanation: str | None
    start: str
    """The FEN at which `line` begins."""
    line: tuple[str, ...]
    """The refutation or the longest defence, in SAN."""
    skipped: tuple[int, ...]
    mates_under_skip: bool


@dataclass(frozen=True, kw_only=True)
class Step:
    """One queue of a `Plan`, and what follows it."""

    fen: str
    queue: tuple[str, ...]
    """The entries, in UCI. If the attacker is to move, the first is made on sight."""
    san: tuple[str, ...]
    routine: int
    """The number of its routine in the text and the picture."""
    next: dict[str, int] = field(hash=False)
    """For each position at which the player may have to look, by its `board_fen()`, the index of the step to follow."""


@dataclass(frozen=True, kw_only=True)
class Plan(_Reported, _Provable):
    """The result of `plan`, with the fields of `cornered premove plan --json`. It is true for a mate."""

    verdict: Literal["mate", "impossible", "unknown"]
    attacker: Literal["white", "black"]
    looks: int | None
    """The most looks of any line."""
    moves: int | None
    """The most moves that the attacker plays in any line."""
    fewest: bool
    """Whether it is proved that no plan has fewer looks, or as many looks and fewer moves."""
    draws: tuple[str, ...]
    max_entries: int
    max_moves: int
    limited: bool
    """Whether `max_entries` or `max_moves` cut the search."""
    kings: tuple[str, ...]
    """Where the defending king may start."""
    lost: tuple[str, ...]
    """Those of `kings` from which it is known to escape, even with a look at every move."""
    start: str | None
    """The FEN at which `line` begins."""
    line: tuple[str, ...]
    """The longest of the lines with the most looks, in SAN."""
    looks_in_line: tuple[int, ...]
    """For each look, how many items of `line` come before it."""
    steps: tuple[Step, ...] = field(repr=False)
    """The first is the start."""


def solve(
    position: str | _Board,
    *,
    king: str | int | Iterable[str | int] | None = None,
    rules: Literal["cancel", "skip"] = "cancel",
    attacker: Literal["white", "black"] | bool | None = None,
    shortest: bool = False,
    proof: bool = False,
    max_entries: int = 500,
    max_moves: int = 50,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Solution:
    """Finds a queue that mates in every line, or proves that there is none.

    `position` is a FEN or a python-chess board. `king` says where the defending king may be: "f8 g8", "e5-h8", "any",
    or python-chess squares. With `shortest`, the search goes on until a proof or the time limit. With `proof`, a
    third of the time is kept to make the file that `save` writes.
    """
    problem = _problem(position, king, rules, attacker, max_entries, max_moves)
    within = limits(time_limit, memory_limit, threads)
    return _result(Solution, problem.solve(flag("shortest", shortest), flag("proof", proof), within))


def plan(
    position: str | _Board,
    *,
    king: str | int | Iterable[str | int] | None = None,
    rules: Literal["cancel"] = "cancel",
    attacker: Literal["white", "black"] | bool | None = None,
    proof: bool = False,
    max_entries: int = 500,
    max_moves: int = 50,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Plan:
    """Finds the mate that needs the fewest looks at the board, and then the fewest moves.

    The player looks when a queue runs out or is cancelled. `max_entries` bounds each queue, with its move on sight.
    With `proof`, the result can `save` a file for `verify`.
    """
    problem = _problem(position, king, rules, attacker, max_entries, max_moves)
    return _result(Plan, problem.plan(flag("proof", proof), limits(time_limit, memory_limit, threads)))


def check(
    position: str | _Board,
    queue: str | Iterable[str | _Move],
    *,
    king: str | int | Iterable[str | int] | None = None,
    rules: Literal["cancel", "skip"] = "cancel",
    attacker: Literal["white", "black"] | bool | None = None,
    max_entries: int = 500,
    max_moves: int = 50,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> Check:
    """Plays `queue` against every defence. It is text, or a list of strings or python-chess moves."""
    problem = _problem(position, king, rules, attacker, max_entries, max_moves)
    return _result(Check, problem.check(_written(queue), limits(time_limit, memory_limit, None)))


def verify(
    path: str | os.PathLike[str],
    *,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Verification:
    """Checks a saved proof with the checker, which shares no code with the solver."""
    return Verification(
        **json.loads(_native.verify_proof(file_path("path", path), limits(time_limit, memory_limit, threads)))
    )


def safe(
    position: str | _Board,
    *,
    king: str | int | Iterable[str | int] | None = None,
    attacker: Literal["white", "black"] | bool | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> Safety:
    """Tries each single premove after each reply. If the attacker is to move, it tries each move at once."""
    problem = _problem(position, king, "cancel", attacker, max_entries=1, max_moves=1)
    return safety_of(*problem.safe(limits(time_limit, memory_limit, None)))


def scan(
    games: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    player: str | None = None,
    defender_men: int = 0,
    rules: Literal["cancel", "skip"] = "cancel",
    max_entries: int = 500,
    max_moves: int = 50,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Scan:
    """Finds the mates by premoves that were on the board in played games, and what it cost to miss them.

    `games` is the path of a PGN file or of a JSON export, or an open file such as `io.StringIO(pgn)`. `time_limit` is
    for each position, and 1 second by default.
    """
    defender_men = count("defender_men", defender_men, 255)
    max_entries = count("max_entries", max_entries, _LONGEST)
    max_moves = count("max_moves", max_moves, _LONGEST)
    bounds = limits(time_limit, memory_limit, threads)
    player = optional_text("player", player)
    return scan_of(
        _native.scan(_games(games), player, defender_men, text("rules", rules), max_entries, max_moves, bounds)
    )


def _games(games: Any) -> bytes | Path:
    if isinstance(games, str | os.PathLike):
        return Path(games)
    if not hasattr(games, "read"):
        raise InputError(f"games: expected a path or an open file, found {type(games).__name__}")
    content = games.read()
    return content.encode() if isinstance(content, str) else bytes(content)


def _problem(
    position: Any, king: Any, rules: str, attacker: str | bool | None, max_entries: int, max_moves: int
) -> _native.Problem:
    if isinstance(attacker, bool):
        attacker = "white" if attacker else "black"
    if king is not None and not isinstance(king, str):
        king = " ".join(map(_square, items("king", "squares", king) if isinstance(king, Iterable) else [king]))
    max_entries = count("max_entries", max_entries, _LONGEST)
    max_moves = count("max_moves", max_moves, _LONGEST)
    attacker = optional_text("attacker", attacker)
    return _native.Problem(_fen(position), king, text("rules", rules), attacker, max_entries, max_moves)


def _fen(position: Any) -> str:
    if isinstance(position, str):
        return position
    if not hasattr(position, "fen"):
        raise InputError(f"position: expected a FEN or a python-chess board, found {type(position).__name__}")
    # The FEN of a variant's board can look like any other, and would get the answer for ordinary chess.
    if (variant := getattr(position, "uci_variant", "chess")) != "chess":
        raise InputError(f"position: this is a board for {variant}, and only ordinary chess is solved")
    if getattr(position, "chess960", False) and position.clean_castling_rights():
        raise InputError("position: castling in Chess960 is not supported")
    return str(position.fen())


def _written(queue: Any) -> str:
    is_list = isinstance(queue, Iterable) and not isinstance(queue, str)
    entries = list(items("queue", "moves", queue)) if is_list else [queue]
    for entry in entries:
        if not (isinstance(entry, str) or hasattr(entry, "uci")):
            raise InputError(f"queue: expected strings or python-chess moves, found {entry!r:.60}")
    return " ".join(map(str, entries))


def _square(square: Any) -> str:
    if not isinstance(square, SupportsIndex):
        return str(square)
    rank, file = divmod(count("king", square, 63), 8)
    return f"{'abcdefgh'[file]}{rank + 1}"


_Result = TypeVar("_Result", bound=_Reported)


def _values(kind: type, answer: dict[str, Any]) -> dict[str, Any]:
    """The fields of the dataclass `kind`, from a JSON object."""
    values = {each.name: answer[each.name] for each in fields(kind) if each.name in answer}
    if kind is Plan:
        values["steps"] = [Step(**_values(Step, step)) for step in values["steps"]]
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}


def _result(kind: type[_Result], source: _native.Answer) -> _Result:
    result = kind(**_values(kind, json.loads(source.json())))
    vars(result).update(_reports=Reports(source.text().rstrip("\n"), source.pgn(), source))
    try:
        vars(result).update(_proof=source.proof())
    except Error as error:
        vars(result).update(_proof=error.with_traceback(None))
    return result
