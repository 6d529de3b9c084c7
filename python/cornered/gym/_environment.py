"""The environment."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._arguments import choice, count, wrong_type
from .._errors import InputError
from .._moves import Side
from .._solution import Solution
from ._turn import Turn

Observation: TypeAlias = NDArray[np.int64]

_FEWEST_ROUNDS = 100
# So many random starts are tried, for one that leaves the agent a move.
_ATTEMPTS = 10_000


class PursuitEnv(gymnasium.Env[Observation, Any]):
    """The agent plays one `side` of a solved game, under its rules, and the other side plays perfectly.

    An observation holds the cops and then the robber, as indices into `solution.vertices`. An action is as in `Moves`,
    and an illegal one is to stay. Each step is worth -1 to the cops and 1 to the robber, or `max_rounds` times as much
    if he reaches an exit. An episode is truncated after `max_rounds` steps.

    An episode starts from a random position, or with `start="best"` from the best start of both sides.
    """

    def __init__(
        self,
        solution: Solution,
        side: Side = "cops",
        *,
        start: Literal["random", "best"] = "random",
        max_rounds: int | None = None,
        render_mode: None = None,
    ) -> None:
        if not isinstance(solution, Solution):
            raise wrong_type("solution", "the result of cornered.solve or cornered.load", solution)
        choice("side", side, "cops", "robber")
        choice("start", start, "random", "best")
        # Training scripts pass this to every environment. Some try again without it after a `TypeError`.
        if render_mode is not None:
            raise wrong_type("render_mode", "None, since `Solution.svg` draws the positions", render_mode)
        team = solution._team_size()
        vertices = len(solution.vertices)
        if not vertices:
            raise InputError("solution: its graph has no vertex")
        if start == "best" and solution.start is None:
            raise InputError("start: the robber escapes from every start of these cops, so none is the best")
        self.solution = solution
        self.side = side
        usual_rounds = max(_FEWEST_ROUNDS, 2 * (solution.worst_rounds or vertices))
        self.max_rounds = usual_rounds if max_rounds is None else count("max_rounds", max_rounds, least=1)
        self._actions = len(solution.moves_by_index([0] * team, 0, side).legal)
        self.observation_space = gymnasium.spaces.MultiDiscrete([vertices] * (team + 1))
        self.action_space = gymnasium.spaces.Discrete(self._actions)
        self._start = start
        self._turn: Turn | None = None
        self._steps = 0

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` may give a position with the agent to move, by its labels: `{"cops": [...], "robber": ...}`."""
        super().reset(seed=None if seed is None else count("seed", seed, 2**128))
        if not isinstance(options, Mapping | None):
            raise wrong_type("options", "a dictionary", options)
        self._turn = self._given_start(options) if options else self._own_start()
        self._steps = 0
        return _observation(self._turn), self._info(self._turn)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Beside what `reset` tells, the info has the action's `regret`, and whether it was `illegal`."""
        turn = self._begun()
        if turn.is_over:
            raise gymnasium.error.ResetNeeded("the game is over; call reset")
        chosen = count("action", action, self._actions - 1)
        is_illegal = not turn.moves.legal[chosen]
        played = 0 if is_illegal else chosen
        regret = float(turn.moves.regret[played])
        turn = turn.after(played)
        if not turn.is_over:
            turn = turn.after_perfect_move(self.np_random)
        self._turn = turn
        self._steps += 1

        info = self._info(turn) | {"regret": regret, "illegal": is_illegal}
        # An exit must be worth more to the robber than any time on the run, though it ends the game at once.
        rounds = self.max_rounds if turn.is_over and not info["caught"] else 1
        reward = float(-rounds if self.side == "cops" else rounds)
        is_truncated = not turn.is_over and self._steps >= self.max_rounds
        return _observation(turn), reward, turn.is_over, is_truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that sb3-contrib's MaskablePPO asks for."""
        return np.array(self._info(self._begun())["action_mask"], dtype=np.bool_)

    def _begun(self) -> Turn:
        if self._turn is None:
            raise gymnasium.error.ResetNeeded("no game has begun; call reset")
        return self._turn

    def _info(self, turn: Turn) -> dict[str, Any]:
        # A game may end with the other side to move, whose actions are not the agent's.
        none = np.zeros(self._actions, dtype=np.int8)
        value = turn.value
        return {
            # Gymnasium's `Discrete.sample` takes masks of this type.
            "action_mask": none if turn.is_over else turn.moves.legal.astype(np.int8),
            "best_mask": none.copy() if turn.is_over else turn.moves.best.astype(np.int8),
            "value": value,
            "caught": value == 0,
        }

    def _given_start(self, options: Mapping[str, Any]) -> Turn:
        if options.keys() != {"cops", "robber"}:
            raise InputError(f'options: expected the keys "cops" and "robber", found {options!r:.60}')
        cops, robber = self.solution._position("options", (options["cops"], options["robber"]))
        turn = Turn(self.solution, cops, robber, self.side)
        if turn.is_over:
            raise InputError("options: in this position the game is over")
        return turn

    def _own_start(self) -> Turn:
        """The cops move first, so a robber who is the agent needs a start from which he outlasts that move."""
        for cops, robber in self._best_start() if self._start == "best" else self._random_starts():
            turn = Turn(self.solution, cops, robber, "cops")
            if self.side == "robber" and not turn.is_over:
                turn = turn.after_perfect_move(self.np_random)
            if not turn.is_over:
                return turn
        raise InputError(f"start: no {self._start} start was found in which the {self.side} can make a move")

    def _best_start(self) -> list[tuple[list[int], int]]:
        cops = self.solution.start or ()
        robber = self.solution.robber_start(cops)
        return [] if robber is None else [self.solution._position("start", (cops, robber))]

    def _random_starts(self) -> Iterator[tuple[list[int], int]]:
        for _ in range(_ATTEMPTS):
            *cops, robber = self.np_random.integers(len(self.solution.vertices), size=self.solution._team_size() + 1)
            yield cops, robber


def _observation(turn: Turn) -> Observation:
    return np.array([*turn.cops, turn.robber], dtype=np.int64)
