"""One shard of a sweep, as a worker counts it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from .. import _native
from .._arguments import limits
from .._errors import Error


class SweepError(Error):
    """Shards failed, so there are no counts. The finished ones are kept for the next run."""


def _go_on() -> None:
    """Watches for nothing. Unlike a lambda, it can be pickled."""


@dataclass(frozen=True)
class Question:
    game: str
    rules: str
    """The field `rules` of an answer, as JSON."""
    keep: int | None
    time_limit: float | None
    memory_limit: int | None
    watch: Callable[[], None] = _go_on
    """It is called now and then, and may raise an exception to end the count."""

    def count(self, read: Callable[[int], bytes], label: str) -> dict[str, Any]:
        """The census of a stream of graph6 lines, with the fields that `cornered cops merge` reads."""
        within = limits(self.time_limit, self.memory_limit, 1)
        rules = _native.Rules(self.game, self.rules)
        record: dict[str, Any] = json.loads(_native.census(read, self.watch, label, rules, self.keep, within))
        return {**record, "version": _native.VERSION}


class Shard(Protocol):
    @property
    def label(self) -> str:
        """Its name in messages."""

    def count(self, question: Question) -> dict[str, Any]:
        """The whole census, or an exception."""
