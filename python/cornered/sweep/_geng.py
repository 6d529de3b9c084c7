"""Shards that nauty's `geng` generates on the worker."""

import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .._arguments import wrong_type
from .._errors import InputError
from ._shard import Question, SweepError

_NAMES = ("geng", "nauty-geng")
_SUMMARY = re.compile(r"^>Z (\d+) graphs generated", re.MULTILINE)


def read_arguments(geng: str | Sequence[str]) -> list[str]:
    """The caller's arguments, less `-q`: geng's closing line is the evidence that it finished."""
    if not isinstance(geng, Iterable):
        raise wrong_type("geng", 'its arguments, such as "-c 9"', geng)
    try:
        words = shlex.split(geng) if isinstance(geng, str) else [str(word) for word in geng]
    except ValueError as error:
        raise InputError(f"geng: {error}") from None
    flags = [word.replace("q", "") for word in words if word.startswith("-")]
    sizes = [word for word in words if not word.startswith("-")]
    if not re.fullmatch(r"\d+( \d+(:\d+)?)?", " ".join(sizes)):
        raise InputError(
            f'geng: expected options, the vertices and perhaps a range of edges, as in "-c 9",'
            f" found {' '.join(words)!r}; the sweep adds res/mod itself"
        )
    if any(letter in flag for flag in flags for letter in "uyn"):
        raise InputError("geng: with -u, -y or -n it writes no graph6")
    return [flag for flag in flags if flag != "-"] + sizes


@dataclass(frozen=True)
class GengShard:
    program: str | None
    arguments: Sequence[str]
    residue: int
    modulus: int

    @property
    def label(self) -> str:
        return f"geng {' '.join(self.arguments)} {self.residue}/{self.modulus}"

    def count(self, question: Question) -> dict[str, Any]:
        names = _NAMES if self.program is None else (self.program,)
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            raise SweepError(f"the worker has no program {' or '.join(names)}; install nauty there, or give its path")
        command = [program, *self.arguments, f"{self.residue}/{self.modulus}"]
        with (
            tempfile.TemporaryFile() as log,
            subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log) as geng,
        ):
            assert geng.stdout is not None
            try:
                record = question.count(geng.stdout.read, self.label)
            except InputError:
                # A geng that died in the middle of a line is the better explanation.
                if not _has_failed(geng):
                    raise
                record = {}
            except BaseException:
                geng.kill()
                raise
            status = geng.wait()
            log.seek(0)
            said = log.read().decode(errors="replace").strip()
        if status != 0:
            ending = f"was ended by signal {-status}" if status < 0 else f"exited with code {status}"
            raise SweepError(
                ": ".join([f"geng {ending}", *(line for line in said.splitlines()[-8:] if line[:2] == ">E")])
            )
        claimed = _SUMMARY.findall(said)
        if claimed != [str(record["graphs"])]:
            raise SweepError(
                f"{record['graphs']} graphs arrived, but geng reported {claimed[0] if claimed else 'no end'}"
            )
        return {**record, "geng_version": _version(program)}


def _has_failed(geng: "subprocess.Popen[bytes]") -> bool:
    try:
        return geng.wait(timeout=1) != 0
    except subprocess.TimeoutExpired:
        geng.kill()
        return False


def _version(program: str) -> str:
    """Empty for a geng that is too old to tell."""
    told = subprocess.run([program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    return told.stdout.strip()[:200] if told.returncode == 0 else ""
