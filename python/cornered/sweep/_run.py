"""A sweep from start to end: what is missing is counted, and then all is added up."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from distributed import Client
from tqdm.auto import tqdm

from .._arguments import count, file_path, limits, wrong_type
from .._errors import InputError
from .._rules import AskedRules, Game, Rules, Unpack, rules_of
from . import _cluster, _files, _geng
from ._folder import Folder
from ._shard import Question, Shard, SweepError

_DEFAULT_SHARDS = 256
_MOST_SHARDS = 1_000_000
_FAILURES_SHOWN = 3


@dataclass(frozen=True, kw_only=True)
class Census:
    """The result of a whole sweep."""

    game: Game
    """The named game that the rules are, or add to."""
    rules: Rules = field(default_factory=Rules)
    graphs: int
    counts: dict[int, int]
    """How many graphs need each number of pursuers."""
    unknown: int
    """How many graphs a limit left undecided. They are in the folder's `undecided.g6`."""
    kept: Path | None
    """The file of the graphs that need `keep` pursuers or more."""

    if TYPE_CHECKING:
        # What `cornered cops merge` prints. They are no fields, so that `dataclasses.asdict` gives plain data.
        _json: ClassVar[str]
        _text: ClassVar[str]


def census(
    folder: str | os.PathLike[str],
    *,
    geng: str | Sequence[str] | None = None,
    files: Iterable[str | os.PathLike[str]] | None = None,
    game: Game = "classic",
    keep: int | None = None,
    shards: int | None = None,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    geng_program: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    progress: bool | None = None,
    **rules: Unpack[Rules],
) -> Census:
    """Counts graphs by their cop number: those of `geng` (its arguments, such as "-c 9"), or of graph6 `files`.

    Finished shards are kept in `folder`, and a second call does only what is missing. The work runs on `scheduler`, an
    address or a client, or else on `workers` local processes. The limits are for each graph. By default, progress is
    shown on a terminal and in a notebook.

    The keywords of `Rules` change the game. A vertex is given by its number, from 0.

    Raises `SweepError` if any shard fails.
    """
    if (geng is None) == (files is None):
        raise InputError("expected either arguments for geng, or files")
    if workers is not None and scheduler is not None:
        raise InputError("workers: that is for a local cluster; a scheduler has its own")
    if not isinstance(scheduler, str | Client | None):
        raise wrong_type("scheduler", "an address or a Client", scheduler)
    workers = None if workers is None else count("workers", workers, 4096, 1)
    keep = None if keep is None else count("keep", keep)
    memory = limits(time_limit, memory_limit, None).memory
    # JSON has no infinity.
    seconds = None if time_limit is None else min(float(time_limit), sys.float_info.max)
    native_rules = AskedRules("census", game, rules).with_names(_vertex_name, in_order=True)
    question = Question(native_rules.game, native_rules.json(), keep, seconds, memory)
    arguments = None if geng is None else _geng.read_arguments(geng)
    described = None if files is None else _files.describe([files] if isinstance(files, str | os.PathLike) else files)
    store = Folder(
        file_path("folder", folder),
        {
            "game": question.game,
            "rules": json.loads(question.rules),
            "keep": keep,
            "geng": arguments,
            "files": described,
        },
        None if shards is None else count("shards", shards, _MOST_SHARDS, 1),
        _DEFAULT_SHARDS,
    )
    modulus = store.parameters["shards"]
    program = None if geng_program is None else _program(geng_program)
    parts: Sequence[Shard] = (
        _files.split(described, modulus)
        if described
        else [_geng.GengShard(program, arguments or [], residue, modulus) for residue in range(modulus)]
    )
    _complete(store, parts, question, _cluster.connect(scheduler, workers), progress)
    return _add_up(store, parts, question)


def _program(path: str | os.PathLike[str]) -> str:
    """A `Path` would drop a leading "./", and a bare name is looked for on the worker's path."""
    return path if isinstance(path, str) else str(file_path("geng_program", path))


def _vertex_name(label: Any) -> str:
    if not (str(label).isascii() and str(label).isdecimal()):
        raise InputError(f"expected the numbers of vertices, from 0, found {label!r:.60}")
    return str(int(label))


def _complete(
    store: Folder,
    parts: Sequence[Shard],
    question: Question,
    connection: AbstractContextManager[Client],
    progress: bool | None,
) -> None:
    """Counts the shards that are missing, and those in which other limits left graphs undecided."""
    asked = {"time_limit": question.time_limit, "memory_limit": question.memory_limit}
    missing = {}
    failures = {}
    builds = set()
    for index, part in enumerate(parts):
        record = store.read(index, part.label)
        if record is None or _is_worth_another_try(record, asked):
            missing[index] = part
        else:
            builds.add(record.get("geng_version"))
    _expect_one_build(builds, store)
    if not missing:
        return
    hidden = None if progress is None else not progress
    with (
        connection as client,
        tqdm(total=len(parts), initial=len(parts) - len(missing), unit="shard", smoothing=0, disable=hidden) as bar,
        closing(_cluster.count_all(client, missing, question)) as outcomes,
    ):
        bar.set_postfix_str("" if client.nthreads() else "waiting for workers")
        for index, outcome in outcomes:
            bar.set_postfix_str("", refresh=False)
            if isinstance(outcome, str):
                failures[index] = outcome
                continue
            builds.add(outcome.get("geng_version"))
            _expect_one_build(builds, store)
            store.write(index, parts[index].label, {"parts": len(parts), **asked, **outcome})
            bar.update()
    if failures:
        raise SweepError(_account(failures, parts))


def _is_worth_another_try(record: dict[str, Any], new_limits: dict[str, Any]) -> bool:
    return record["unknown"] > 0 and any(record.get(name) != limit for name, limit in new_limits.items())


def _expect_one_build(builds: set[str | None], store: Folder) -> None:
    if len(builds) > 1:
        names = " and ".join(sorted(map(repr, builds)))
        raise SweepError(
            f"{store.path}: different builds of geng may split the graphs differently, and this has {names}"
        )


def _account(failures: dict[int, str], parts: Sequence[Shard]) -> str:
    first_with_cause = {cause: index for index, cause in sorted(failures.items(), reverse=True)}
    shown = sorted(first_with_cause.values())[:_FAILURES_SHOWN]
    lines = [f"  {parts[index].label}: {failures[index].removeprefix(parts[index].label + ': ')}" for index in shown]
    return "\n".join([f"{len(failures)} of {len(parts)} shards failed, and a rerun will try them again:", *lines])


def _add_up(store: Folder, parts: Sequence[Shard], question: Question) -> Census:
    def records() -> Iterator[dict[str, Any]]:
        for index, part in enumerate(parts):
            record = store.read(index, part.label)
            if record is None:
                raise SweepError(f"{store.path}: the shard {part.label} was removed while the sweep ran")
            yield record

    def lines(kind: str) -> Iterator[str]:
        return (line for record in records() for line in record[kind])

    # Reading each record checks that it is still there, whole, and from this sweep.
    for _ in records():
        pass
    total = store.add_up(len(parts))
    answer = json.loads(total.json)
    keeps = question.keep is not None
    store.write_graphs("kept.g6", lines("kept") if keeps else None)
    store.write_graphs("undecided.g6", lines("undecided") if answer["unknown"] else None)
    result = Census(
        game=answer["game"],
        rules=rules_of(answer["rules"], int),
        graphs=answer["graphs"],
        counts={int(number): graphs for number, graphs in answer["counts"].items()},
        unknown=answer["unknown"],
        kept=store.path / "kept.g6" if keeps else None,
    )
    vars(result).update(_json=total.json, _text=total.text)
    return result
