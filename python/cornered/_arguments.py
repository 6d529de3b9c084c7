"""Checks of the arguments that many functions share. Each error names its argument."""

import operator
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, SupportsFloat, SupportsIndex

from ._errors import InputError, InputTypeError
from ._native import Limits


def wrong_type(name: str, expected: str, value: Any) -> InputTypeError:
    return InputTypeError(f"{name}: expected {expected}, found {value!r:.60}")


def count(name: str, value: SupportsIndex, most: int = 2**32 - 1, least: int = 0) -> int:
    """`value` as a whole number within its range."""
    try:
        if least <= operator.index(value) <= most:
            return operator.index(value)
    except TypeError:
        pass
    raise InputError(f"{name}: expected a whole number from {least} to {most}, found {value!r:.60}")


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value


def flag(name: str, value: Any) -> bool:
    """A word such as "no" would count as true, so only numbers and None stand for a boolean."""
    if value is not None and not is_number(value):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def items(name: str, expected: str, value: Any) -> Iterator[Any]:
    try:
        iterator: Iterator[Any] = iter(value)
    except TypeError:
        raise wrong_type(name, expected, value) from None
    return iterator


def optional_text(name: str, value: Any) -> str | None:
    return None if value is None else text(name, value)


def choice(name: str, value: Any, *choices: str) -> str:
    if not isinstance(value, str) or value not in choices:
        expected = " or ".join(f'"{each}"' for each in choices)
        raise InputError(f"{name}: expected {expected}, found {value!r:.60}")
    return value


def file_path(name: str, value: Any) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    return Path(value)


def seconds(time_limit: Any) -> float | None:
    if time_limit is None:
        return None
    if not is_number(time_limit):
        raise wrong_type("time_limit", "a number of seconds, such as 10 or 0.5", time_limit)
    try:
        return float(time_limit)
    except OverflowError:
        raise InputError("time_limit: it is too large; math.inf is no limit") from None


def is_number(value: Any) -> bool:
    return isinstance(value, SupportsFloat) and not isinstance(value, str) and not getattr(value, "ndim", 0)


def limits(time_limit: float | None, memory_limit: int | str | None, threads: int | None) -> Limits:
    memory = None if memory_limit is None else str(memory_limit)
    return Limits(seconds(time_limit), memory, None if threads is None else count("threads", threads, 1024, 1))
