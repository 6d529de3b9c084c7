"""Stand-ins for native results, so that results can be pickled and copied."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError
from ._graphs import Points

if TYPE_CHECKING:
    from ._batches import MoveValuer


@dataclass(frozen=True)
class Tables:
    """The native part of a game on a graph. It travels as a strategy file."""

    text: str
    headline: str
    native: _native.Solution | None
    """None if it has no strategy, plan or proof."""
    edges: bytes = b""
    """Two 32-bit indices for each."""
    points: Points | None = None
    """The graph's own coordinates, which a strategy file does not hold."""
    valuers: dict[str, "MoveValuer"] = field(default_factory=dict)
    """By side, those that have been needed."""

    def __post_init__(self) -> None:
        if self.native is not None and self.points:
            self.native.draw_at(self.points)

    def held(self) -> _native.Solution:
        if self.native is None:
            raise InputError("this solution has neither a strategy nor a plan")
        return self.native

    def svg(self, start: tuple[list[int], int] | None, panel: int | None) -> str | None:
        return None if self.native is None else self.native.svg(self.headline, start, panel)

    def __reduce__(self) -> tuple[Callable[..., "Tables"], tuple[Any, ...]]:
        if self.native is None:
            return Tables, (self.text, self.headline, None, self.edges)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "strategy")
            self.native.save(path)
            return _tables_of, (self.text, self.headline, path.read_bytes(), self.edges, self.points)


def _tables_of(text: str, headline: str, saved: bytes, edges: bytes = b"", points: Points | None = None) -> Tables:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "strategy")
        path.write_bytes(saved)
        return Tables(text, headline, _native.load(path, _native.Limits(None, None, None)), edges, points)


@dataclass(frozen=True)
class Reports:
    """The texts of a premove answer. The picture is drawn only when it is asked for, or must travel."""

    text: str
    pgn: str
    picture: str | _native.Answer

    def svg(self) -> str:
        return self.picture if isinstance(self.picture, str) else self.picture.svg()

    def __reduce__(self) -> tuple[type["Reports"], tuple[str, str, str]]:
        return Reports, (self.text, self.pgn, self.svg())
