"""Times the Python package's batches against the plain ways to the same answers. docs/performance.md has the figures.

It needs the installed package, built for release, and nauty's geng.
"""

import argparse
import itertools
import json
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import cornered

Indices: TypeAlias = NDArray[np.int64]

GAMES: list[tuple[str, int, cornered.Rules]] = [
    ("grid:8x8", 2, {}),
    ("grid:30x30", 2, {}),
    ("torus:10x10", 3, {}),
    ("dodecahedron", 3, {}),
    ("grid:12x12", 2, {"speed": 2}),
]
POSITIONS = 10_000
RUNS = 5


def race(*contenders: Callable[[], Any]) -> tuple[list[float], list[Any]]:
    """The best time of each, and its answer. They take turns, so that a busy moment costs all alike."""
    seconds = [float("inf")] * len(contenders)
    answers: list[Any] = [None] * len(contenders)
    for _, (index, contender) in itertools.product(range(RUNS), enumerate(contenders)):
        began = time.perf_counter()
        answers[index] = contender()
        seconds[index] = min(seconds[index], time.perf_counter() - began)
    return seconds, answers


def by_listing(solution: cornered.Solution, steps: list[list[int]], cops: Indices, robbers: Indices) -> NDArray[Any]:
    """Lists the cops' moves in Python, and values them in one call."""
    moves = [list(itertools.product(*(steps[cop] for cop in team))) for team in cops.tolist()]
    moved = list(itertools.chain.from_iterable(moves))
    return 1 + solution.values_by_index(moved, np.repeat(robbers, list(map(len, moves))), "robber")


def time_moves(graph: str, team: int, rules: cornered.Rules) -> None:
    solution = cornered.solve(graph, team, threads=1, **rules)
    steps = [[vertex] for vertex in range(len(solution.vertices))]
    for a, b in solution.edges.tolist():
        steps[a].append(b)
        steps[b].append(a)
    random = np.random.default_rng(1)
    positions = np.array([random.choice(len(steps), team + 1, replace=False) for _ in range(POSITIONS)])
    cops = positions[:, :-1]
    robbers = positions[:, -1]
    (listed, batched), (values, moves) = race(
        lambda: by_listing(solution, steps, cops, robbers), lambda: solution.moves_by_index(cops, robbers)
    )
    if not np.array_equal(np.sort(values), np.sort(moves.values[moves.legal])):
        raise SystemExit(f"{graph}: the two ways disagree")
    game = ", ".join([graph, f"{team} cops", *(f"{rule} {value}" for rule, value in rules.items())])
    print(f"| {game} | {len(values):,} | {listed:.3f} s | {batched:.3f} s | {listed / batched:.1f}x |")


def time_numbers(command: str, file: Path, threads: int) -> None:
    lines = file.read_text().split()
    words = [command, "cops", "census", "--json", "--threads", str(threads), str(file)]
    (census, streamed), (printed, numbers) = race(
        lambda: subprocess.run(words, capture_output=True, check=True).stdout,
        lambda: list(cornered.cop_numbers(lines, threads=threads)),
    )
    if Counter(map(str, numbers)) != json.loads(printed)["counts"]:
        raise SystemExit("cop_numbers and the census disagree")
    print(f"| {threads} | {len(lines):,} | {census:.2f} s | {streamed:.2f} s | {streamed / census:.1f}x |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default="target/release/cornered", help="the census to compare with")
    command = parser.parse_args().command

    print("| Game | Moves | Listed in Python | `moves_by_index` | Faster by |\n|---|---|---|---|---|")
    for game in GAMES:
        time_moves(*game)

    print("\n| Threads | Graphs | `cops census` | `cop_numbers` | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "ten.g6")
        subprocess.run([shutil.which("geng") or "nauty-geng", "-cq", "10", file], check=True)
        for threads in (1, 2):
            time_numbers(command, file, threads)


if __name__ == "__main__":
    main()
