"""Keeps Ctrl-C away from a local cluster that is starting or closing. Dask would answer with tracebacks."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker

_INTERRUPTS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def put_off() -> Iterator[None]:
    """An interrupt that comes meanwhile takes effect at the end."""
    received: list[int] = []
    try:
        with ExitStack() as stack:
            # Python interrupts only its main thread.
            if threading.current_thread() is threading.main_thread():
                # A signal with no handler is ignored, or ends the process with no traceback.
                for number in (number for number in _INTERRUPTS if callable(signal.getsignal(number))):
                    handler = signal.signal(number, lambda number, _: received.append(number))
                    stack.callback(signal.signal, number, handler)
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def hidden_from_children() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. Threads and processes that start meanwhile never get it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Starting this helper of `multiprocessing` later would unblock the signal.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
