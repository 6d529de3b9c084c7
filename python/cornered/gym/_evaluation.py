"""Measures a policy against perfect play."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._arguments import count, wrong_type
from ._environment import PursuitEnv

Policy: TypeAlias = Callable[[Any, NDArray[np.int8]], SupportsIndex]


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """How a policy did over many episodes. Each rate is a share of them."""

    episodes: int
    capture_rate: float
    """The robber was caught before the episode was truncated."""
    perfect_capture_rate: float
    """The cops could force a capture at the start."""
    thrown_rate: float
    """The agent's side was winning, and a move of the agent lost that."""
    rounds_lost: float | None
    """The mean, over the episodes in which capture stayed forced, of the sum of their moves' regrets.

    Where the robber was caught, that is the difference from the length of a perfect game. None without such episodes.
    """
    regret: float | None
    """The same, for each move."""
    illegal_actions: int


@dataclass(frozen=True, kw_only=True)
class _Episode:
    is_capture_forced: bool
    is_caught: bool
    regrets: list[float]
    illegal_actions: int

    @property
    def is_thrown(self) -> bool:
        return math.inf in self.regrets


def evaluate(env: gymnasium.Env[Any, Any], policy: Policy, episodes: int = 100, *, seed: int = 0) -> Evaluation:
    """Plays `policy(observation, action_mask)`, which returns an action, in a `PursuitEnv` or a wrapper of one.

    The same `seed` gives the same starts, whatever the policy.
    """
    if not isinstance(getattr(env, "unwrapped", None), PursuitEnv):
        raise wrong_type("env", "a PursuitEnv", env)
    if not callable(policy):
        raise wrong_type("policy", "a function of an observation and an action mask", policy)
    episodes = count("episodes", episodes, least=1)
    seeds = np.random.default_rng(count("seed", seed, 2**128)).integers(2**63, size=episodes)
    played = [_play(env, policy, int(each)) for each in seeds]
    forced = [episode.regrets for episode in played if episode.is_capture_forced and not episode.is_thrown]
    return Evaluation(
        episodes=episodes,
        capture_rate=statistics.fmean(episode.is_caught for episode in played),
        perfect_capture_rate=statistics.fmean(episode.is_capture_forced for episode in played),
        thrown_rate=statistics.fmean(episode.is_thrown for episode in played),
        rounds_lost=statistics.fmean(map(sum, forced)) if forced else None,
        regret=statistics.fmean(regret for regrets in forced for regret in regrets) if forced else None,
        illegal_actions=sum(episode.illegal_actions for episode in played),
    )


def _play(env: gymnasium.Env[Any, Any], policy: Policy, seed: int) -> _Episode:
    observation, info = env.reset(seed=seed)
    is_capture_forced = math.isfinite(info["value"])
    regrets = []
    illegal_actions = 0
    is_terminated = is_truncated = False
    while not (is_terminated or is_truncated):
        observation, _, is_terminated, is_truncated, info = env.step(policy(observation, info["action_mask"]))
        regrets.append(info["regret"])
        illegal_actions += info["illegal"]
    return _Episode(
        is_capture_forced=is_capture_forced, is_caught=info["caught"], regrets=regrets, illegal_actions=illegal_actions
    )
