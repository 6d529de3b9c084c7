import itertools
import math
import pickle

import networkx as nx
import numpy as np
import pytest

import cornered
from cornered import InputError, LimitError


class PlainGame:
    """The rules and the values, from their definitions."""

    def __init__(self, graph, cops, movers=None, radius=0, speed=1, exits=(), directed=False):
        self.graph = graph if directed else graph.to_undirected()
        self.movers = cops if movers is None else movers
        self.speed = None if speed == math.inf else speed
        self.exits = exits
        self.covers = {cop: set(nx.single_source_shortest_path_length(self.graph, cop, radius)) for cop in graph}
        self.teams = list(itertools.product(graph, repeat=cops))
        positions = list(itertools.product(self.teams, graph))
        self.cops_moves = {position: self._cops_moves(*position) for position in positions}
        self.robber_moves = {position: self._robber_moves(*position) for position in positions}
        self.values = {position: 0 if self.is_caught(*position) else math.inf for position in positions}
        while True:
            after = {position: self.with_robber_to_move(*position) for position in positions}
            values = {
                (team, robber): min([1 + after[moved, robber] for moved in self.cops_moves[team, robber]] + [value])
                for (team, robber), value in self.values.items()
            }
            if values == self.values:
                break
            self.values = values

    def is_caught(self, team, robber):
        return any(robber in self.covers[cop] for cop in team)

    def is_over(self, team, robber):
        return self.is_caught(team, robber) or robber in self.exits

    def with_robber_to_move(self, team, robber):
        return max(self.values[team, target] for target in self.robber_moves[team, robber] or [robber])

    def _cops_moves(self, team, robber):
        moves = itertools.product(*([cop, *self.graph[cop]] for cop in team))
        legal = {moved for moved in moves if sum(a != b for a, b in zip(team, moved, strict=True)) <= self.movers}
        return set() if self.is_over(team, robber) else legal

    def _robber_moves(self, team, robber):
        if self.is_over(team, robber):
            return set()
        free = self.graph.subgraph(vertex for vertex in self.graph if not self.is_caught(team, vertex))
        return set(nx.single_source_shortest_path_length(free, robber, self.speed))


def numbered(graph):
    return nx.convert_node_labels_to_integers(graph)


GAMES = [
    (nx.petersen_graph(), 2, {}),
    (nx.cycle_graph(6), 3, {"movers": 1}),
    (nx.cycle_graph(6), 3, {"movers": 2}),
    (numbered(nx.grid_2d_graph(3, 4)), 2, {"speed": 2}),
    (numbered(nx.grid_2d_graph(3, 4)), 2, {"exits": [0, 7]}),
    (nx.lollipop_graph(4, 5), 1, {"speed": math.inf, "radius": 1}),
    (nx.cycle_graph(9), 2, {"radius": 1, "exits": [4]}),
    (nx.disjoint_union(nx.cycle_graph(5), nx.path_graph(4)), 2, {}),
    (nx.path_graph(3), 0, {}),
    (nx.empty_graph(1), 1, {}),
    *[(nx.gnp_random_graph(7, 0.3, seed, directed=True), 2, {"directed": True}) for seed in range(3)],
]


@pytest.mark.parametrize(("graph", "cops", "rules"), GAMES)
def test_moves_and_tables_are_those_of_the_definition(graph, cops, rules):
    plain = PlainGame(graph, cops, **rules)
    positions = list(plain.values)
    for to_move in ("cops", "robber"):
        # Each question is the first to its solution, so that it must add any table that it lacks.
        solution = cornered.solve(graph, cops, **rules)
        assert solution.vertices == tuple(graph)
        moves = solution.moves(positions, to_move)
        table = cornered.solve(graph, cops, **rules).table(to_move)
        for index, (team, robber) in enumerate(positions):
            if to_move == "cops":
                value = plain.values[team, robber]
                expected = {to: 1 + plain.with_robber_to_move(to, robber) for to in plain.cops_moves[team, robber]}
            else:
                value = plain.with_robber_to_move(team, robber)
                expected = {to: plain.values[team, to] for to in plain.robber_moves[team, robber]}
            legal = moves.legal[index]
            targets = [tuple(to) if to_move == "cops" else to for to in moves.to[index, legal].tolist()]
            assert sorted(zip(targets, moves.values[index, legal], strict=True)) == sorted(expected.items())
            assert moves.best[index, legal].tolist() == [expected[to] == value for to in targets]
            regrets = [0 if expected[to] == value else abs(expected[to] - value) for to in targets]
            assert moves.regret[index, legal].tolist() == regrets
            assert table[(*team, robber)] == value
        assert np.isnan(moves.values[~moves.legal]).all() and np.isnan(moves.regret[~moves.legal]).all()
        assert (moves.to[~moves.legal] == -1).all() and not moves.best[~moves.legal].any()


@pytest.mark.parametrize(
    ("graph", "cops", "rules"),
    [
        ("grid:24x24", 2, {}),
        ("grid:26x22", 2, {"exits": [(3, 3)]}),
        ("grid:24x24", 2, {"radius": 1}),
        ("grid:24x24", 2, {"speed": 2}),
        ("torus:9x9", 3, {}),
        ("torus:8x8", 4, {"movers": 1}),
        ("torus:6x6", 4, {"movers": 1, "exits": [(0, 0)]}),
    ],
)
def test_on_large_tables_the_moves_agree_with_single_positions(graph, cops, rules):
    solution = cornered.solve(graph, cops, **rules)
    positions = np.random.default_rng(1).integers(len(solution.vertices), size=(3000, cops + 1))
    exits = [solution.vertices.index(label) for label in solution.rules["exits"]]
    teams, robbers = positions[:, :-1], positions[:, -1]
    for to_move, best in (("cops", np.fmin), ("robber", np.fmax)):
        found = best.reduce(solution.moves_by_index(teams, robbers, to_move).values, axis=-1)
        values = solution.values_by_index(teams, robbers, to_move)
        is_over = (values == 0) | np.isin(robbers, exits)
        assert np.array_equal(found, np.where(is_over, np.nan, values), equal_nan=True)
    moves = solution.moves_by_index(teams, robbers)
    after = solution.values_by_index(moves.to[moves.legal], robbers.repeat(moves.legal.sum(axis=-1)), "robber")
    assert np.array_equal(moves.values[moves.legal], 1 + after)


def test_a_table_of_several_parts_has_the_values_of_single_positions():
    solution = cornered.solve("grid:14x14")
    table = solution.table()
    positions = np.random.default_rng(2).integers(196, size=(5000, 3))
    assert (table[tuple(positions.T)] == solution.values_by_index(positions[:, :2], positions[:, 2])).all()
    assert (table.shape, table.dtype, table.max()) == ((196, 196, 196), np.float32, 26)


@pytest.mark.parametrize(("diagonal", "actions"), [(False, 5), (True, 9)])
def test_an_action_on_a_map_is_one_direction_everywhere(diagonal, actions):
    solution = cornered.solve("grid:4x3", 1, diagonal=diagonal)
    cells = np.array(solution.vertices)
    moves = solution.moves_by_index([0], np.arange(12), "robber")
    directions = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)][:actions]
    assert moves.legal.any(axis=0).tolist() == [True] * actions
    assert (cells[moves.to] - cells[:, np.newaxis] == directions)[moves.legal].all()


def test_batches_broadcast_and_may_be_empty():
    solution = cornered.solve("grid:3x3")
    assert solution.moves_by_index([[[0, 1]], [[2, 3]]], [4, 5, 6]).to.shape == (2, 3, 25, 2)
    assert solution.moves_by_index([0, 1], 8, "robber").to.shape == (5,)
    assert solution.moves([]).regret.shape == (0, 25)
    assert cornered.solve("torus:4x4", 3, "lazy").moves_by_index([0, 1, 2], 9).values.shape == (13,)


def test_a_copy_numbers_its_actions_alike(tmp_path):
    solution = cornered.solve("grid:4x4")
    moves = solution.moves_by_index([0, 5], 15)
    solution.save(tmp_path / "saved")
    for copy in (pickle.loads(pickle.dumps(solution)), cornered.load(tmp_path / "saved")):
        assert np.array_equal(copy.moves_by_index([0, 5], 15).to, moves.to)
        assert np.array_equal(copy.edges, solution.edges)


def test_what_does_not_fit_is_refused_at_once():
    solution = cornered.solve("grid:16x16", memory_limit="30M")
    with pytest.raises(LimitError, match=r"^the table: .*memory_limit") as refusal:
        solution.table()
    assert refusal.value.memory_needed == 4 * 256**3
    with pytest.raises(LimitError, match=r"^these moves: "):
        solution.moves_by_index([0, 1], np.zeros(300_000, dtype=int))
    with pytest.raises(LimitError, match=r"^these positions: "):
        solution.values_by_index(np.zeros((10**5, 1, 2), dtype=int), np.zeros(10**6, dtype=int))


def test_edges_are_indices_into_the_vertices():
    arcs = [("a", "b"), ("c", "b"), ("b", "c")]
    assert cornered.solve(arcs, directed=True).edges.tolist() == [[0, 1], [1, 2], [2, 1]]
    assert cornered.solve(arcs, strategy=False).edges.tolist() == [[0, 1], [1, 2]]
    assert cornered.solve(arcs, game="hunters").edges.tolist() == [[0, 1], [1, 2]]
    assert cornered.solve(nx.empty_graph(2)).edges.shape == (0, 2)


def test_games_without_positions_have_no_moves():
    with pytest.raises(InputError, match="never see"):
        cornered.solve("path:4", game="blind").moves_by_index([0], 2)
    with pytest.raises(InputError, match="strategy=False"):
        cornered.solve("path:4", strategy=False).table()
