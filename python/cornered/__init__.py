"""A solver for pursuit games: cops and robbers on graphs here, and premove mates in `cornered.premove`."""

from . import premove
from ._cops import Number, Verification, cop_number, load, number, solve, verify
from ._errors import Error, InputError, LimitError
from ._graphs import GraphLike
from ._moves import Moves
from ._native import VERSION as _VERSION
from ._numbers import cop_numbers
from ._occupancy import OccupancyGrid
from ._rules import Game, Rules
from ._solution import Solution, Step

__version__: str = _VERSION

__all__ = [
    "Error",
    "Game",
    "GraphLike",
    "InputError",
    "LimitError",
    "Moves",
    "Number",
    "OccupancyGrid",
    "Rules",
    "Solution",
    "Step",
    "Verification",
    "cop_number",
    "cop_numbers",
    "load",
    "number",
    "premove",
    "solve",
    "verify",
]
