"""Runs shards on Dask."""

import dataclasses
import logging
import pickle
import pkgutil
import signal
import time
import uuid
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from typing import Any

from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, LocalCluster, as_completed, get_worker

from .._errors import Error, InputError
from .._native import VERSION
from . import _interrupts
from ._shard import Question, Shard, SweepError

_LOOPBACK = "127.0.0.1"
# The part of a worker's memory that its tables may take. Dask pauses a worker at 0.8.
_MEMORY_FOR_TABLES = 0.7
_WORKERS_SHOWN = 3


@contextmanager
def connect(scheduler: str | Client | None, workers: int | None) -> Iterator[Client]:
    if isinstance(scheduler, Client):
        yield scheduler
    elif scheduler is None:
        with _local_client(workers or CPU_COUNT) as client:
            yield client
    else:
        try:
            client = Client(scheduler, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"scheduler: no answer from {scheduler}: {error}") from None
        with client:
            yield client


@contextmanager
def _local_client(workers: int) -> Iterator[Client]:
    stack = ExitStack()
    try:
        with _interrupts.put_off(), _interrupts.hidden_from_children():
            cluster = stack.enter_context(_local_cluster(workers))
            client = stack.enter_context(Client(cluster, set_as_default=False))
            # This is for systems that cannot hide a signal from a child.
            client.run(_ignore_ctrl_c)
        yield client
    finally:
        with _interrupts.put_off():
            stack.close()


def _local_cluster(workers: int) -> LocalCluster:
    try:
        # Left to itself, Dask finds its own address by aiming a socket at a public one.
        return LocalCluster(
            host=_LOOPBACK,
            dashboard_address=f"{_LOOPBACK}:0",
            n_workers=workers,
            threads_per_worker=1,
            # As the cluster closes, a worker may log a traceback for its last heartbeat.
            silence_logs=logging.CRITICAL,
        )
    except RuntimeError as error:
        advice = 'in a script, call census under `if __name__ == "__main__":`'
        raise SweepError(f"the local workers did not start; {advice}") from error


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _check_workers(client: Client) -> None:
    """Raises `SweepError`, which names the workers that cannot count a shard."""
    # The function is Python's own, so that a worker can run it without this package.
    answers = client.run(pkgutil.resolve_name, f"{__name__}:VERSION", on_error="return")
    faults = [f"  {worker}: {_fault(answer)}" for worker, answer in sorted(answers.items()) if answer != VERSION]
    if faults:
        headline = (
            f"{len(faults)} of {len(answers)} workers cannot run shards; install cornered[sweep] {VERSION} on each:"
        )
        raise SweepError("\n".join([headline, *faults[:_WORKERS_SHOWN]]))


def _fault(answer: str | BaseException) -> str:
    if isinstance(answer, AttributeError):
        return "it has an older cornered"
    return f"it has cornered {answer}" if isinstance(answer, str) else str(answer)


def count_all(
    client: Client, shards: Mapping[int, Shard], question: Question
) -> Generator[tuple[int, dict[str, Any] | str], None, None]:
    """Yields each shard's index, with its record or the reason that it failed, as they end."""
    _check_workers(client)
    run = uuid.uuid4().hex
    keys = {f"shard-{run}-{index}": index for index in shards}
    tasks = [pickle.dumps(_Task(shard, question)) for shard in shards.values()]
    futures = client.map(pickle.loads, tasks, key=list(keys))
    try:
        for future in as_completed(futures, loop=client.loop):
            try:
                outcome = future.result()
            except (CancelledError, OSError):
                raise SweepError(
                    "the scheduler is gone, or has cancelled the sweep; a rerun goes on from here"
                ) from None
            except KilledWorker:
                outcome = "its workers kept dying; they may be short of memory"
            except Exception as error:
                # The cause may be a worker that has joined since the start.
                _check_workers(client)
                outcome = f"{type(error).__name__}: {error}"
            future.release()
            yield keys[future.key], outcome
    finally:
        # A client that outlives the sweep must not go on with it.
        for future in futures:
            future.release()


@dataclasses.dataclass(frozen=True)
class _Task:
    """Unpickling it counts its shard.

    Dask thus carries only bytes. If it met this package on a worker that lacks it, it would drop the task and wait.
    """

    shard: Shard
    question: Question

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Shard, Question]]:
        return _count, (self.shard, self.question)


def _count(shard: Shard, question: Question) -> dict[str, Any] | str:
    began = time.monotonic()
    worker = get_worker()
    key = worker.get_current_task()

    def watch() -> None:
        # Dask cannot stop a thread, and a shard that no one waits for would block the next sweep.
        if getattr(worker.state.tasks.get(key), "state", None) == "cancelled":
            raise SweepError("the sweep was interrupted")

    question = dataclasses.replace(question, watch=watch)
    if question.memory_limit is None and (memory := worker.memory_manager.memory_limit):
        question = dataclasses.replace(question, memory_limit=int(memory * _MEMORY_FOR_TABLES / worker.state.nthreads))
    try:
        return {**shard.count(question), "seconds": round(time.monotonic() - began, 3)}
    except (Error, OSError) as error:
        # As an exception, Dask would log it with a traceback for every shard.
        return str(error)
