"""Questions about arrays of positions: their checks, the values of their moves, and the whole table."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError, LimitError
from ._moves import Moves, Side

# NumPy 1 allows no more.
_MOST_AXES = 32
# The whole table is filled in parts of so many values, so that it takes little memory beside itself.
_VALUES_AT_ONCE = 1 << 22
# A move's value with its native copy, and its two masks.
_BYTES_PER_MOVE = 10
# An index with its two copies, and its share of the position's value.
_BYTES_PER_INDEX = 20
# Asking the system for its free memory takes longer than a small batch does.
_ALWAYS_FITS = 1 << 20


def position_rows(
    solution: _native.Solution, cops: ArrayLike, robber: ArrayLike, team: int, vertices: int
) -> NDArray[np.uint32]:
    """The positions, broadcast. The last axis holds the cops, and then the robber."""
    teams = _indices("cops", cops, vertices)
    robbers = _indices("robber", robber, vertices)
    if teams.shape[-1:] != (team,):
        raise InputError(f"cops: expected a last axis of length {team}, found the shape {teams.shape}")
    try:
        shape = np.broadcast_shapes(teams.shape[:-1], robbers.shape)
    except ValueError:
        raise InputError(f"cops of shape {teams.shape} do not go with robbers of shape {robbers.shape}") from None
    _fit(solution, math.prod(shape) * (team + 1) * _BYTES_PER_INDEX, "these positions")
    rows = np.empty((*shape, team + 1), dtype=np.uint32)
    rows[..., :team] = teams
    rows[..., team] = robbers
    return rows


def _indices(name: str, value: ArrayLike, vertices: int) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"{name}: expected an array, with rows of equal length") from None
    if array.size and not (array.dtype.kind in "iu" and array.min() >= 0 and array.max() < vertices):
        raise InputError(f"{name}: expected whole numbers from 0 to {vertices - 1}")
    return array


@dataclass(frozen=True)
class Actions:
    """The numbered moves of one side. An action chooses a slot for each piece."""

    side: Side
    slots: NDArray[np.int32]
    """By vertex and slot, where a piece goes, or -1."""
    choices: NDArray[np.int32]
    """By action and piece, the slot."""

    def targets(self, pieces: NDArray[np.uint32]) -> NDArray[np.int32]:
        targets: NDArray[np.int32] = self.slots[pieces[..., np.newaxis, :], self.choices]
        return targets if self.side == "cops" else targets[..., 0]


class MoveValuer:
    """Values the moves of one side of a solution."""

    def __init__(self, solution: _native.Solution, side: Side, team: int) -> None:
        self._solution = solution
        self._native = native = _native.Actions(solution, side == "robber")
        slots = np.frombuffer(native.slots(), dtype=np.int32).reshape(-1, native.width)
        choices = np.frombuffer(native.choices(), dtype=np.int32).reshape(native.count, team if side == "cops" else 1)
        self._actions = Actions(side, slots, choices)

    def moves(self, rows: NDArray[np.uint32]) -> Moves:
        shape = rows.shape[:-1]
        positions = math.prod(shape)
        _fit(self._solution, positions * self._native.count * _BYTES_PER_MOVE, "these moves")
        found = self._native.values(rows.tobytes(), positions)
        values = np.frombuffer(found, dtype=np.float32).reshape(*shape, self._native.count)
        is_cops = self._actions.side == "cops"
        # These two pass over NaN.
        best_values = (np.fmin if is_cops else np.fmax).reduce(values, axis=-1, keepdims=True)
        pieces = rows[..., :-1] if is_cops else rows[..., -1:]
        return Moves(values, ~np.isnan(values), values == best_values, best_values, pieces, self._actions)


def table(solution: _native.Solution, side: Side, team: int, vertices: int) -> NDArray[np.float32]:
    """The value of every position, with an axis for each cop and then one for the robber."""
    if team >= _MOST_AXES:
        raise LimitError(f"the table: an array has at most {_MOST_AXES} axes, and {team} cops need {team + 1}")
    teams = vertices**team
    _fit(solution, teams * vertices * np.dtype(np.float32).itemsize, "the table")
    rows = np.empty((teams, vertices), dtype=np.float32)
    place_values = vertices ** np.arange(team - 1, -1, -1)
    teams_at_once = _VALUES_AT_ONCE // max(vertices, team, 1) + 1
    for first in range(0, teams, teams_at_once):
        indices = np.arange(first, min(first + teams_at_once, teams))
        cops = indices[:, np.newaxis] // place_values % max(vertices, 1)
        # Only teams in rising order are looked up. Any other order comes later in the table, and is a copy.
        sources = np.sort(cops, axis=1) @ place_values
        is_sorted = sources == indices
        count = int(is_sorted.sum())
        found = _native.team_values(solution, side == "robber", cops[is_sorted].astype(np.uint32).tobytes(), count)
        rows[indices[is_sorted]] = np.frombuffer(found, dtype=np.float32).reshape(count, vertices)
        rows[indices[~is_sorted]] = rows[sources[~is_sorted]]
    return rows.reshape((vertices,) * (team + 1))


def _fit(solution: _native.Solution, size: int, what: str) -> None:
    if size <= _ALWAYS_FITS:
        return
    try:
        solution.fit(float(size))
    except LimitError as limit:
        raise LimitError(f"{what}: {limit}", memory_needed=size) from None
