import math
import subprocess
import sys

import gymnasium
import networkx as nx
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import cornered
from cornered import InputError
from cornered.gym import PursuitEnv, evaluate

SIDES = ["cops", "robber"]
GAMES = [
    ("grid:5x5", {}),
    ("petersen", {"cops": 2}),
    ("torus:4x4", {"game": "lazy"}),
    ("grid:5x5", {"cops": 2, "radius": 1, "speed": 2, "exits": [(0, 0)]}),
    (nx.cycle_graph(6, nx.DiGraph), {"directed": True}),
    (nx.disjoint_union(nx.cycle_graph(5), nx.path_graph(4)), {}),
]


@pytest.fixture(scope="module")
def grid():
    return cornered.solve("grid:5x5")


def stay(observation, mask):
    return 0


def perfect(solution, side):
    return lambda position, mask: solution.moves_by_index(position[:-1], position[-1], side).best.argmax()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(("graph", "options"), GAMES)
def test_gymnasiums_checker_passes_without_a_warning(graph, options, side):
    env = gymnasium.make("cornered/Pursuit-v0", solution=cornered.solve(graph, **options), side=side)
    check_env(env.unwrapped)
    assert env.reset(seed=1)[0] in env.observation_space


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(("graph", "options"), GAMES)
def test_a_perfect_policy_loses_nothing(graph, options, side):
    solution = cornered.solve(graph, **options)
    result = evaluate(PursuitEnv(solution, side, max_rounds=20), perfect(solution, side), 40)
    assert result.capture_rate == result.perfect_capture_rate
    assert (result.rounds_lost or 0, result.regret or 0, result.thrown_rate, result.illegal_actions) == (0, 0, 0, 0)


@pytest.mark.parametrize(("side", "sign"), [("cops", -1), ("robber", 1)])
def test_the_return_is_the_value_less_the_regrets(grid, side, sign):
    env = PursuitEnv(grid, side, max_rounds=10_000)
    env.action_space.seed(1)
    regrets = []
    for seed in range(20):
        _, info = env.reset(seed=seed)
        expected = sign * info["value"]
        total = 0
        is_over = False
        while not is_over:
            assert env.action_masks().tolist() == info["action_mask"].tolist()
            best_mask = info["best_mask"]
            action = env.action_space.sample(best_mask if env.np_random.random() < 0.6 else info["action_mask"])
            _, reward, is_over, _, info = env.step(action)
            assert (info["regret"] == 0) == best_mask[action]
            total += reward + info["regret"]
            regrets.append(info["regret"])
        assert (total, info["caught"], info["action_mask"].any()) == (expected, True, False)
    assert max(regrets) > 0


def test_a_seed_repeats_a_game_and_the_opponent_varies(grid):
    def game(seed):
        env = PursuitEnv(grid, "robber", start="best")
        seen = [env.reset(seed=seed)[0]]
        while env.action_masks().any():
            seen.append(env.step(perfect(grid, "robber")(seen[-1], None))[0])
        return str(seen)

    assert game(3) == game(3)
    assert len({game(seed) for seed in range(10)}) > 1


def test_idle_cops_are_truncated_and_lose_every_round(grid):
    result = evaluate(PursuitEnv(grid, start="best", max_rounds=6), stay, 5)
    assert (result.episodes, result.capture_rate, result.perfect_capture_rate) == (5, 0, 1)
    assert (result.rounds_lost, result.regret) == (6, 1)


def test_an_illegal_action_stays_and_is_reported():
    env = PursuitEnv(cornered.solve("grid:4x4", 1))
    env.reset(options={"cops": [(0, 0)], "robber": (3, 3)})
    up = 1
    observation, _, _, _, info = env.step(up)
    assert (observation[0], info["illegal"]) == (0, True)
    assert evaluate(env, lambda observation, mask: up, 3).illegal_actions > 0


def test_an_exit_ends_the_game_with_the_largest_reward():
    solution = cornered.solve(nx.path_graph(5), 1, exits=[4])
    cops = PursuitEnv(solution, max_rounds=50)
    cops.reset(options={"cops": [2], "robber": 3})
    observation, reward, is_over, is_truncated, info = cops.step(0)
    assert (observation.tolist(), reward, is_over, is_truncated) == ([2, 4], -50, True, False)
    assert (info["regret"], info["caught"], info["value"]) == (math.inf, False, math.inf)
    with pytest.raises(gymnasium.error.ResetNeeded):
        cops.step(0)
    robber = PursuitEnv(solution, "robber", max_rounds=50)
    robber.reset(options={"cops": [0], "robber": 3})
    assert robber.step(solution.moves_by_index([0], 3, "robber").to.argmax())[1:3] == (50, True)


def test_a_robber_who_could_escape_throws_the_game_by_staying():
    result = evaluate(PursuitEnv(cornered.solve("cycle:8", 1), "robber"), stay, 10)
    assert (result.capture_rate, result.perfect_capture_rate, result.thrown_rate) == (1, 0, 1)
    assert result.rounds_lost is None


def test_it_runs_in_a_vector_of_environments(grid):
    envs = gymnasium.make_vec("cornered/Pursuit-v0", 3, solution=grid, render_mode=None)
    _, info = envs.reset(seed=1)
    captures = 0
    for _ in range(12):
        _, _, is_over, _, info = envs.step(info["best_mask"].argmax(axis=1))
        captures += is_over.sum()
    assert captures >= 3


def begun(solution):
    env = PursuitEnv(solution)
    env.reset(seed=0)
    return env


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda grid: PursuitEnv("grid:5x5"), "^solution: "),
        (lambda grid: PursuitEnv(grid, "cop"), "^side: "),
        (lambda grid: PursuitEnv(grid, max_rounds=0), "^max_rounds: "),
        (lambda grid: PursuitEnv(cornered.solve("cycle:5", 1), start="best"), "^start: "),
        (lambda grid: PursuitEnv(cornered.solve("complete:3"), "robber", start="best").reset(), "^start: "),
        (lambda grid: PursuitEnv(cornered.solve("path:4", game="blind")), "never see"),
        (lambda grid: PursuitEnv(grid).reset(options={"robber": (0, 0)}), "^options: "),
        (lambda grid: PursuitEnv(grid).reset(options={"cops": [(0, 0), (1, 1)], "robber": (0, 0)}), "^options: "),
        (lambda grid: begun(grid).step(25), "^action: "),
        (lambda grid: begun(grid).step(np.array([1, 2])), "^action: "),
        (lambda grid: evaluate(grid, stay), "^env: "),
        (lambda grid: evaluate(begun(grid), [0]), "^policy: "),
    ],
)
def test_bad_arguments_are_named(grid, call, message):
    with pytest.raises(InputError, match=message):
        call(grid)


def test_only_the_environment_needs_gymnasium():
    program = "import sys; sys.modules['gymnasium'] = None; import cornered; print('ok'); import cornered.gym"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "ok\n"
    assert "cornered[gym]" in run.stderr
