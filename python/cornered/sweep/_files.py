"""Shards that are graph6 files, or stretches of large ones."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from .._arguments import file_path, wrong_type
from .._errors import InputError
from ._shard import Question, SweepError

_SMALLEST_STRETCH = 1 << 16
_BLOCK = 1 << 20
# What compressed files, and those in UTF-16, fail to begin with. They cannot be entered in the middle.
_PLAIN_START = re.compile(rb"(\xef\xbb\xbf)?[\s -~]*")


def describe(files: Iterable[str | os.PathLike[str]]) -> list[dict[str, Any]]:
    """What identifies the files, in a fixed order."""
    if not isinstance(files, Iterable):
        raise wrong_type("files", "a list of paths", files)
    found: dict[Path, dict[str, Any]] = {}
    for name in files:
        path = file_path("files", name).resolve()
        if not path.is_file():
            raise InputError(
                f"{os.fspath(name)}: {'it is not a regular file' if path.exists() else 'there is no such file'}"
            )
        if path in found:
            raise InputError(f"{os.fspath(name)}: it is named twice")
        found[path] = {"path": str(path), "bytes": path.stat().st_size, "modified": int(path.stat().st_mtime)}
    if not found:
        raise InputError("files: expected at least one")
    return [found[path] for path in sorted(found)]


def split(files: list[dict[str, Any]], shards: int) -> list["FileShard"]:
    """About `shards` stretches in all, and at least one for each file."""
    length = max(_SMALLEST_STRETCH, -(-sum(file["bytes"] for file in files) // shards))
    stretches = []
    for file in files:
        path = Path(file["path"])
        size = file["bytes"]
        starts = range(0, size, length) if size > length and _has_plain_lines(path) else range(1)
        ends = [*starts[1:], size]
        stretches += [
            FileShard(path, size, file["modified"], start, end) for start, end in zip(starts, ends, strict=True)
        ]
    return stretches


def _has_plain_lines(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(4096)
    return _PLAIN_START.fullmatch(head) is not None


@dataclass(frozen=True)
class FileShard:
    """The lines that begin from byte `start` up to byte `end`."""

    path: Path
    size: int
    modified: int
    start: int
    end: int

    @property
    def label(self) -> str:
        return str(self.path) if self.end - self.start == self.size else f"{self.path} from byte {self.start}"

    def count(self, question: Question) -> dict[str, Any]:
        with self.path.open("rb") as file:
            self._check(file)
            first = self._line_start(file, self.start)
            last = self._line_start(file, self.end)
            file.seek(first)
            try:
                return question.count(lambda most: file.read(min(most, last - file.tell())), str(self.path))
            except InputError as error:
                before = _lines_before(self.path, first)
                place = re.compile(rf"(?<=^{re.escape(str(self.path))}, line )\d+")
                raise InputError(place.sub(lambda line: str(int(line[0]) + before), str(error))) from None
            finally:
                self._check(file)

    def _check(self, file: BinaryIO) -> None:
        status = os.fstat(file.fileno())
        if (status.st_size, int(status.st_mtime)) != (self.size, self.modified):
            raise SweepError(f"{self.path} has another size or time on the worker than when the sweep began")

    def _line_start(self, file: BinaryIO, offset: int) -> int:
        if offset in (0, self.size):
            return offset
        file.seek(offset - 1)
        while (piece := file.readline(_BLOCK)) and not piece.endswith(b"\n"):
            pass
        return file.tell()


def _lines_before(path: Path, offset: int) -> int:
    with path.open("rb") as file:
        return sum(file.read(min(_BLOCK, offset - start)).count(b"\n") for start in range(0, offset, _BLOCK))
