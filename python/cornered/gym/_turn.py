"""A position with a side to move. Either side can be played perfectly."""

import math
from collections.abc import Sequence

import numpy as np

from .._moves import Side
from .._solution import Solution


class Turn:
    """Its vertices are indices into the solution's."""

    def __init__(self, solution: Solution, cops: Sequence[int], robber: int, to_move: Side) -> None:
        self._solution = solution
        self.cops = list(cops)
        self.robber = robber
        self.to_move = to_move
        self.moves = solution.moves_by_index(self.cops, robber, to_move)

    @property
    def is_over(self) -> bool:
        # Until then, a side may always stay.
        return not self.moves.legal[0]

    @property
    def value(self) -> float:
        """The cops' moves that are left with perfect play."""
        if self.is_over:
            return float(self._solution.values_by_index(self.cops, self.robber))
        return float(self.moves.values[self.moves.best.argmax()])

    def after(self, action: int) -> "Turn":
        """The turn after a legal action."""
        target = self.moves.to[action]
        if self.to_move == "cops":
            return Turn(self._solution, target.tolist(), self.robber, "robber")
        return Turn(self._solution, self.cops, int(target), "cops")

    def after_perfect_move(self, random: np.random.Generator) -> "Turn":
        """Of equally good moves it draws one, so that an agent cannot learn a single line by heart."""
        if math.isfinite(self.value):
            best = np.flatnonzero(self.moves.best)
            return self.after(best[random.integers(len(best))])
        # Where the robber escapes, idle moves are as good as any.
        # The solution's own move closes in on him, or makes for an exit.
        solution = self._solution
        cops = solution._graph.named(self.cops)
        robber = solution.vertices[self.robber]
        if self.to_move == "cops":
            return Turn(solution, solution._team(solution.cops_move(cops, robber)), self.robber, "robber")
        return Turn(solution, self.cops, solution._graph.index(solution.robber_move(cops, robber)), "cops")
