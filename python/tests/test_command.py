import json
import re
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

COMMAND = str(Path(sys.executable).with_name("cornered"))


def run(*words, stdin=""):
    return subprocess.run([COMMAND, *words], input=stdin, capture_output=True, text=True)


def test_the_command_solves_the_puzzle_and_the_judge_accepts_it():
    assert run("judge", "premove", "--time-limit", "100", "--", COMMAND, "contest", "premove").returncode == 0


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["--version"], 0),
        (["cops", "solve", "petersen", "--cops", "2"], 1),
        (["cops", "nonsense"], 2),
        (["judge", "nonsense"], 3),
    ],
)
def test_exit_codes_come_through(words, code):
    ran = run(*words)
    assert ran.returncode == code
    assert "Traceback" not in ran.stderr and ".py" not in ran.stderr


def test_it_reads_a_pipe_and_runs_as_a_module():
    ran = subprocess.run(
        [sys.executable, "-m", "cornered", "cops", "number", "--json"], input=b"IheA@GUAo\n", capture_output=True
    )
    assert json.loads(ran.stdout)["number"] == 3


def test_a_closed_input_is_an_empty_one():
    closed = subprocess.run(["sh", "-c", '"$0" cops census <&-', COMMAND], capture_output=True, text=True, timeout=120)
    empty = run("cops", "census")
    assert (closed.returncode, closed.stdout) == (empty.returncode, empty.stdout)


def test_it_serves_the_page_and_ends_quietly_on_ctrl_c():
    words = [COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<title>cornered" in direct.open(address).read()
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=60)[0]
