import gzip
import json
import math
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import networkx as nx
import psutil
import pytest
from distributed import Client, LocalCluster

from cornered import InputError
from cornered.sweep import SweepError, census

COMMAND = str(Path(sys.executable).with_name("cornered-sweep"))
GENG = shutil.which("geng") or shutil.which("nauty-geng")
CLASSIC = {"movers": None, "radius": 0, "speed": 1, "exits": [], "directed": False, "sight": None}
NINE = {
    "game": "classic",
    "rules": CLASSIC,
    "graphs": 261080,
    "counts": {"1": 65561, "2": 195519},
    "unknown": 0,
    "notes": [],
}
SIX = {1: 68, 2: 44}
PETERSEN = "IheA@GUAo"


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", n_workers=1, threads_per_worker=2) as cluster,
        Client(cluster) as client,
    ):
        yield client


def script(path, body):
    path.write_text(f'#!/bin/sh\n[ "$1" = --version ] && exec {GENG} --version\n{body}\n')
    path.chmod(0o755)
    return path


def gated_geng(folder):
    """A geng whose shards from 8 on wait for the file `open`, and leave their worker's id in `waiting`."""
    return script(
        folder / "geng",
        f"""echo "$3" >> {folder}/calls
if [ "${{3%/*}}" -ge 8 ]; then
  echo $PPID >> {folder}/waiting
  until [ -e {folder}/open ]; do sleep 0.05; kill -0 $PPID || exit 1; done
fi
exec {GENG} "$@" """,
    )


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def lines(path):
    return path.read_text().split() if path.exists() else []


@contextmanager
def running(*command, env, **options):
    def obey_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = list(map(str, command))
    with subprocess.Popen(words, env=env, stdout=subprocess.PIPE, preexec_fn=obey_ctrl_c, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_worker_is_killed_in_mid_sweep(tmp_path, audited):
    dask, contact = [sys.executable, "-m", "dask"], tmp_path / "scheduler.json"
    shared = [
        "--host",
        "127.0.0.1",
        "--dashboard-address",
        "127.0.0.1:0",
        "--no-dashboard",
        "--scheduler-file",
        contact,
    ]
    with ExitStack() as stack:

        def start(*command):
            return stack.enter_context(running(*command, env=audited))

        start(*dask, "scheduler", "--port", 0, *shared)
        wait_for(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        workers = [start(*dask, "worker", "--nthreads", 1, "--no-nanny", *shared) for _ in range(2)]
        address = json.loads(contact.read_text())["address"]
        options = ["--geng", "-c 9", "--shards", 32, "--geng-program", gated_geng(tmp_path), "--json"]
        sweep = start(COMMAND, tmp_path / "out", *options, "--scheduler", address)
        wait_for(lambda: str(workers[0].pid) in lines(tmp_path / "waiting"))
        workers[0].kill()
        workers[0].wait()
        (tmp_path / "open").touch()
        assert json.loads(sweep.communicate(timeout=120)[0]) == NINE
    assert len(lines(tmp_path / "calls")) > 32


def test_an_interrupted_sweep_resumes_with_what_is_missing(tmp_path, audited):
    held = script(
        tmp_path / "geng",
        f"""echo "$3" >> {tmp_path}/calls
until [ -e {tmp_path}/open ] || [ "$(wc -l < {tmp_path}/calls)" -le 8 ]; do sleep 0.05; kill -0 $PPID || exit 1; done
exec {GENG} "$@" """,
    )
    command = [
        COMMAND,
        tmp_path / "out",
        "--geng",
        "-c 9",
        "--shards",
        32,
        "--workers",
        2,
        "--geng-program",
        held,
        "--json",
    ]
    with running(*command, env=audited) as sweep:
        wait_for(lambda: len(list(tmp_path.glob("out/shards/*.json"))) >= 4)
        sweep.send_signal(signal.SIGINT)
        assert (sweep.communicate(timeout=120)[0], sweep.returncode) == (b"", 130)
    finished = {int(path.stem) for path in tmp_path.glob("out/shards/*.json")}
    (tmp_path / "open").touch()
    (tmp_path / "calls").unlink()
    with running(*command, env=audited) as sweep:
        assert json.loads(sweep.communicate(timeout=120)[0]) == NINE
    assert set(lines(tmp_path / "calls")) == {f"{index}/32" for index in range(32) if index not in finished}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "the worker has no program"),
        (f'{GENG} "$@" | head -n 3; kill -9 $$', "signal 9"),
        (f'{GENG} "$@" | head -c 7; exit 4', "exited with code 4"),
        (f'{GENG} "$@" | sed 1d', "graphs arrived, but geng reported"),
        (f'{GENG} -q "$@"', "reported no end"),
    ],
)
def test_a_failing_geng_never_gives_a_smaller_count(tmp_path, client, body, message):
    program = script(tmp_path / "geng", body) if body else tmp_path / "absent"
    with pytest.raises(SweepError, match=message):
        census(tmp_path / "out", geng="-c 6", shards=2, geng_program=program, scheduler=client)
    assert not list(tmp_path.glob("out/shards/*"))
    assert census(tmp_path / "out", geng="-cq 6", shards=2, scheduler=client).counts == SIX


def test_another_sweeps_folder_or_shard_is_refused(tmp_path, client):
    same = {"geng": "-c 6", "shards": 3, "scheduler": client}
    assert census(tmp_path / "out", **same).counts == SIX
    for change in [{"geng": "-c 7"}, {"shards": 4}, {"game": "lazy"}, {"keep": 2}, {"radius": 1}, {"exits": [0]}]:
        with pytest.raises(InputError, match="holds another sweep"):
            census(tmp_path / "out", **{**same, **change})
    with pytest.raises(InputError, match="not empty"):
        census(tmp_path, **same)
    first, second = (tmp_path / f"out/shards/00000{index}.json" for index in range(2))
    record = json.loads(first.read_text())
    for text, kind, message in [
        (second.read_text(), InputError, "another sweep or shard"),
        (first.read_text()[:-9], InputError, "damaged"),
        (json.dumps({**record, "graphs": 1}), InputError, "damaged"),
        (json.dumps({**record, "partial": True}), InputError, "partial"),
        (json.dumps({**record, "geng_version": "other"}), SweepError, "different builds"),
    ]:
        first.write_text(text)
        with pytest.raises(kind, match=message):
            census(tmp_path / "out", **same)


def test_a_folder_of_format_1_resumes(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "tests/released/v0_1/fixtures/sweep-v1", tmp_path / "out")
    result = census(tmp_path / "out", geng="-c 5", keep=2)
    assert (result.counts, len(lines(result.kept))) == ({1: 16, 2: 5}, 5)


def test_a_folder_of_format_1_is_under_the_rules_of_its_game(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "tests/released/v0_1/fixtures/sweep-v1", tmp_path / "out")
    assert census(tmp_path / "out", geng="-c 5", keep=2, radius=0).rules == {**CLASSIC, "exits": ()}
    with pytest.raises(InputError, match="its speed is 1, not 2"):
        census(tmp_path / "out", geng="-c 5", keep=2, speed=2)


def test_a_folder_of_format_2_opens_under_its_rules(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "fixtures/sweep-v2", tmp_path / "out")
    same = {"geng": "-c 6", "keep": 2, "geng_program": tmp_path / "absent"}
    result = census(folder, exits=[5, 0], **same)
    assert (result.counts, len(lines(result.kept)), result.rules["exits"]) == ({1: 83, 2: 29}, 29, (0, 5))
    with pytest.raises(InputError, match="its exits is"):
        census(folder, **same)
    manifest = json.loads((folder / "sweep.json").read_text())
    for change in [{"format": 3}, {"rules": {"colour": "red"}}]:
        (folder / "sweep.json").write_text(json.dumps({**manifest, **change}))
        with pytest.raises(InputError, match="a later release"):
            census(folder, exits=[0, 5], **same)


@pytest.mark.parametrize(
    ("rules", "options", "counts"),
    [
        ({"exits": (0, 5)}, "--exit 5 --exit 0", {1: 83, 2: 29}),
        ({"speed": 2}, "--speed 2", {1: 65, 2: 47}),
        ({"radius": 1, "speed": math.inf}, "--radius 1 --speed inf", {1: 111, 2: 1}),
        ({"directed": True}, "--directed", SIX),
    ],
)
def test_the_function_and_the_command_take_the_same_rules(tmp_path, client, rules, options, counts):
    result = census(tmp_path, geng="-c 6", shards=2, scheduler=client, **rules)
    assert (result.counts, result.rules) == (counts, {**CLASSIC, "exits": (), **rules})
    assert pickle.loads(pickle.dumps(result)) == result
    manifest = json.loads((tmp_path / "sweep.json").read_text())
    # The folder is finished, so the command only adds it up.
    run = subprocess.run([COMMAND, tmp_path, "--geng", "-c 6", *options.split(), "--json"], capture_output=True)
    printed = json.loads(run.stdout)
    assert (manifest["format"], manifest["rules"], printed["graphs"]) == (2, printed["rules"], 112)


@pytest.mark.parametrize(
    ("rules", "message"), [({"exits": ["a"]}, "exits: expected the numbers"), ({"speed": 0}, "speed: ")]
)
def test_bad_rules_claim_no_folder(tmp_path, rules, message):
    with pytest.raises(InputError, match=message):
        census(tmp_path / "out", geng="-c 6", **rules)
    assert not (tmp_path / "out").exists()


def test_files_are_split_at_lines(tmp_path, client):
    eight = subprocess.run([GENG, "-cq", "8"], capture_output=True, check=True).stdout
    (tmp_path / "a.g6").write_bytes(b"\xef\xbb\xbf" + (eight * 3).replace(b"\n", b"\r\n") + PETERSEN.encode())
    (tmp_path / "b.g6.gz").write_bytes(gzip.compress(eight * 3, compresslevel=0))
    (tmp_path / "c.g6").touch()
    files = sorted(tmp_path.iterdir())
    result = census(tmp_path / "out", files=files, keep=3, scheduler=client)
    assert (result.counts, lines(result.kept)) == ({1: 6 * 3791, 2: 6 * 7326, 3: 1}, [PETERSEN])
    assert len(list(tmp_path.glob("out/shards/*"))) > len(files)
    (tmp_path / "a.g6").write_bytes(eight * 3 + b"G??\n")
    with pytest.raises(InputError, match="have changed"):
        census(tmp_path / "out", files=files, keep=3, scheduler=client)
    with pytest.raises(SweepError, match=rf"a\.g6, line {3 * 11117 + 1}\b"):
        census(tmp_path / "new", files=files, scheduler=client)


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"memory_limit": 1}])
def test_undecided_graphs_are_listed_and_tried_again_with_other_limits(tmp_path, client, limit):
    line = nx.to_graph6_bytes(nx.dodecahedral_graph(), header=False).decode()
    (tmp_path / "a.g6").write_text(line)
    same = {"files": [tmp_path / "a.g6"], "game": "lazy", "scheduler": client}
    assert census(tmp_path / "out", **limit, **same).unknown == 1
    assert (tmp_path / "out/undecided.g6").read_text() == line
    assert census(tmp_path / "out", time_limit=float("inf"), **same).unknown == 0
    assert not (tmp_path / "out/undecided.g6").exists()
    assert "Infinity" not in (tmp_path / "out/shards/000000.json").read_text()


def test_an_interrupt_ends_the_shards_on_a_scheduler_that_lives_on(tmp_path, client, audited):
    endless = script(tmp_path / "geng", f"echo $$ >> {tmp_path}/running; exec yes A_")
    options = ["--geng", "9", "--shards", 1, "--geng-program", endless, "--scheduler", client.scheduler.address]
    with running(COMMAND, tmp_path / "out", *options, env=audited) as sweep:
        wait_for(lambda: lines(tmp_path / "running"))
        sweep.send_signal(signal.SIGINT)
        wait_for(lambda: not psutil.pid_exists(int(lines(tmp_path / "running")[0])))
    # It finished no shard, so the folder is free for other parameters.
    assert census(tmp_path / "out", geng="-c 6", shards=2, scheduler=client).counts == SIX


@pytest.mark.parametrize("arguments", ["-c", "-c 9 0/4", "-c 9 out.g6", "-cu 9", "'9"])
def test_arguments_that_would_lose_graphs_are_refused(tmp_path, arguments):
    run = subprocess.run([COMMAND, tmp_path / "out", "--geng", arguments], capture_output=True, text=True)
    assert (run.returncode, run.stderr[:12]) == (2, "error: geng:")
    assert not (tmp_path / "out").exists()


def without_the_package(folder, env):
    """The environment of a process that cannot import it."""
    (folder / "bare/cornered").mkdir(parents=True, exist_ok=True)
    (folder / "bare/cornered/__init__.py").write_text("raise ModuleNotFoundError(\"No module named 'cornered'\")")
    return {**env, "PYTHONPATH": f"{folder / 'bare'}{os.pathsep}{env['PYTHONPATH']}"}


@pytest.mark.parametrize("joins", ["before", "later"])
def test_a_worker_without_the_package_is_named(tmp_path, audited, joins):
    with (
        LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", n_workers=0) as cluster,
        Client(cluster, set_as_default=False) as client,
        ExitStack() as stack,
    ):
        address = cluster.scheduler_address

        def start_worker():
            sockets = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard", "--no-nanny"]
            command = [sys.executable, "-m", "dask", "worker", address, *sockets]
            stack.enter_context(running(*command, env=without_the_package(tmp_path, audited)))
            client.wait_for_workers(1)

        if joins == "before":
            start_worker()
        options = ["--geng", "-c 6", "--shards", 4, "--scheduler", address]
        sweep = stack.enter_context(running(COMMAND, tmp_path / "out", *options, env=audited, stderr=subprocess.PIPE))
        if joins == "later":
            wait_for(lambda: cluster.scheduler.tasks)
            start_worker()
        message = sweep.communicate(timeout=120)[1].decode()
        (worker,) = client.nthreads()
    assert sweep.returncode == 2
    assert f"{worker}: No module named 'cornered'" in message and "Traceback" not in message


@pytest.mark.parametrize("moment", ["starting", "counting"])
def test_ctrl_c_from_a_terminal_leaves_no_traceback(tmp_path, audited, moment):
    endless = script(tmp_path / "geng", f"echo $$ >> {tmp_path}/running; exec yes A_")
    command = [COMMAND, tmp_path / "out", "--geng", "9", "--workers", 2, "--geng-program", endless]
    with running(*command, env=audited, stderr=subprocess.PIPE, start_new_session=True) as sweep:
        if moment == "starting":
            # The first child is a helper of `multiprocessing`, and the next is a worker.
            wait_for(lambda: len(psutil.Process(sweep.pid).children()) >= 2)
            time.sleep(0.2)
        else:
            wait_for(lambda: lines(tmp_path / "running"))
        # A terminal signals the whole process group.
        os.killpg(sweep.pid, signal.SIGINT)
        assert sweep.communicate(timeout=120)[1] == b"interrupted; the same command goes on from here\n"
    assert sweep.returncode == 130
    wait_for(lambda: not any(is_running(int(geng)) for geng in lines(tmp_path / "running")))


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
