import signal
import subprocess
import sys
import threading
from importlib import metadata

import pytest

import cornered

FOREVER = float("inf")


@pytest.mark.parametrize(
    "call",
    [
        lambda: cornered.cop_number("grid:20x20", "blind", time_limit=FOREVER),
        lambda: cornered.solve("grid:20x20", game="blind", time_limit=FOREVER),
        lambda: cornered.premove.solve(
            "8/8/8/8/3Q4/2K5/8/8 b", king="any", rules="skip", shortest=True, time_limit=FOREVER
        ),
    ],
)
def test_an_endless_call_lets_threads_run_and_obeys_ctrl_c(call):
    # A shell's background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_the_stubs_match_the_native_module(tmp_path):
    run = subprocess.run([sys.executable, "-m", "mypy.stubtest", "cornered._native"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout.decode()


def test_the_wheel_is_typed_and_versioned():
    assert cornered.__version__ == metadata.version("cornered")
    assert "cornered/py.typed" in {path.as_posix() for path in metadata.files("cornered")}


def test_the_wheel_holds_both_licences():
    assert {"LICENSE-MIT", "LICENSE-APACHE"} <= {path.name for path in metadata.files("cornered")}
