"""Cops and Robbers against perfect play, as a Gymnasium environment."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"cornered.gym needs {error.name}; install cornered with its extra, as cornered[gym]", name=error.name
    ) from None
from ._environment import PursuitEnv
from ._evaluation import Evaluation, evaluate

gymnasium.register("cornered/Pursuit-v0", entry_point="cornered.gym:PursuitEnv")

__all__ = ["Evaluation", "PursuitEnv", "evaluate"]
