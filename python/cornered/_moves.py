"""The moves of many positions. It names NumPy only in hints, so that importing the package stays quick."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._batches import Actions

Side: TypeAlias = Literal["cops", "robber"]


@dataclass(frozen=True, eq=False)
class Moves:
    """Every move of one side, in an array of positions. It comes from `Solution.moves` or `moves_by_index`.

    The arrays have the positions' axes, and then one over the *actions*. Those are numbered alike in every position,
    and action 0 is to stay. Once the game is over, no action is legal.
    """

    values: NDArray[np.float32]
    """The cops' moves that are left with perfect play, counting this one if it is theirs.

    It is infinity if the robber then escapes, and NaN for an illegal action.
    """
    legal: NDArray[np.bool_]
    best: NDArray[np.bool_]
    """The legal actions that lose nothing. They have the value of their position."""
    _best_values: NDArray[np.float32] = field(repr=False)
    _pieces: NDArray[np.uint32] = field(repr=False)
    _actions: Actions = field(repr=False)

    @cached_property
    def regret(self) -> NDArray[np.float32]:
        """The rounds that each action loses against the best. It is infinity for one that throws the game away."""
        # A best value may be infinite, and so must not be taken from itself.
        regret = self.values.copy()
        regret[self.best] = 0
        best_values = self._best_values.repeat(regret.shape[-1], axis=-1)
        best_values[self.best] = 0
        return abs(regret - best_values)

    @cached_property
    def to(self) -> NDArray[np.int32]:
        """Where each action leads, as indices into `vertices`, or -1 if it is illegal.

        For the cops it has one more axis, which runs over them.
        """
        targets = self._actions.targets(self._pieces)
        targets[~self.legal] = -1
        return targets
