"""The rules of a game on a graph, between the caller's values and the native module's JSON.

The native module checks the rules and lists their settings. A further rule needs only a line in `Rules`, unless its
value holds vertices.
"""

import json
import math
import numbers
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, cast

from . import _native
from ._arguments import items, text
from ._errors import InputError

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack
else:
    # Python 3.10 has none. With this stand-in, the hints can still be evaluated.
    from typing import Optional as Unpack

__all__ = ["AskedRules", "Game", "Rules", "Unpack", "rules_of"]

Game: TypeAlias = Literal["classic", "lazy", "blind", "hunters"]


class Rules(TypedDict, total=False):
    """The keywords that change a game. A result's `rules` has them all, so `**result.rules` asks for the same."""

    movers: int | None
    """At most this many cops move in a round. By default all may."""
    radius: int
    """A cop captures at this distance."""
    speed: float
    """The robber takes up to this many steps in a turn, or any number with `math.inf`."""
    exits: Iterable[Any]
    """The vertices on which the robber wins."""
    directed: bool
    """Whether everyone keeps to the directions of the edges."""
    sight: int | None
    """The cops see the robber only within this distance, and 0 is the blind game. By default they always see him."""


_SETTINGS = {setting.field: setting for setting in _native.settings()}
# The rules whose values are lists of vertices.
_WITH_VERTICES = ("exits",)


class AskedRules:
    """A caller's game and keywords. They are checked before the graph is read, as far as they can be."""

    def __init__(self, function: str, game: Game, keywords: Rules) -> None:
        for name in keywords.keys() - _SETTINGS.keys():
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
        self._game = text("game", game)
        self._fields = {name: _plain(name, value) for name, value in keywords.items() if value is not None}
        self.before_graph = self.with_names(str)
        """The rules with stand-ins for the names of the vertices."""

    def with_names(self, name_of: Callable[[Any], str], *, in_order: bool = False) -> _native.Rules:
        """`name_of` gives the name that the native graph has for a label. With `in_order`, equal rules look alike."""
        fields = dict(self._fields)
        for rule in fields.keys() & _WITH_VERTICES:
            try:
                names = [name_of(label) for label in fields[rule]]
            except InputError as error:
                raise InputError(f"{rule}: {error}") from None
            fields[rule] = sorted(names, key=lambda name: (len(name), name)) if in_order else names
        return _native.Rules(self._game, json.dumps(fields))

    def without_graph(self) -> Rules:
        """The rules for a result that has no graph. Their vertices are as the caller gave them."""
        labels = {str(label): label for rule in _WITH_VERTICES for label in self._fields.get(rule, ())}
        return rules_of(json.loads(self.before_graph.json()), labels.__getitem__)


def rules_of(fields: Mapping[str, Any], label_of: Callable[[str], Any]) -> Rules:
    """The field `rules` of an answer, with the caller's labels and Python's infinity."""
    rules: dict[str, Any] = {name: math.inf if value == "inf" else value for name, value in fields.items()}
    for rule in _WITH_VERTICES:
        rules[rule] = tuple(map(label_of, rules[rule]))
    return cast(Rules, rules)


def _plain(name: str, value: Any) -> Any:
    """A list for a rule that takes several values, and otherwise a value that JSON can hold."""
    if _SETTINGS[name].is_repeated:
        if isinstance(value, str | bytes) or not isinstance(value, Iterable):
            raise InputError(f"{name}: expected a list, found {value!r:.60}")
        return list(items(name, "a list", value))
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, bool):
        return value
    if isinstance(value, numbers.Integral) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    # Infinity becomes "inf". The native module explains what is wrong with any other text.
    return str(value)
