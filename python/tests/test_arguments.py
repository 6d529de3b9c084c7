import io
import warnings

import networkx as nx
import numpy as np
import pytest

import cornered
from cornered import InputError, OccupancyGrid, premove
from cornered.sweep import census

FEN = "7k/8/5K2/8/8/8/8/6Q1 w"
SOLUTION = cornered.solve("grid:3x3")
LIMITS = ["time_limit", "memory_limit", "threads"]
OF_GRAPHS = [
    "graph",
    "game",
    "format",
    "columns",
    "diagonal",
    "movers",
    "radius",
    "speed",
    "exits",
    "directed",
    "sight",
    *LIMITS,
]
OF_CHESS = ["position", "king", "rules", "attacker", "max_entries", "max_moves", "time_limit", "memory_limit"]
POSITION = {"cops": [(0, 0), (0, 1)], "robber": (2, 2)}
INDICES = {"cops": [0, 1], "robber": 8}
CALLS = [
    (cornered.cop_number, {"graph": "path:3"}, OF_GRAPHS),
    (cornered.number, {"graph": "path:3"}, [*OF_GRAPHS, "save"]),
    (cornered.solve, {"graph": "path:3"}, [*OF_GRAPHS, "cops", "strategy", "proof"]),
    (cornered.cop_numbers, {"graphs": []}, ["graphs", "game", "format", "columns", *LIMITS]),
    (cornered.load, {}, ["path"]),
    (cornered.verify, {}, ["path"]),
    (OccupancyGrid, {}, ["walls"]),
    (SOLUTION.cops_move, POSITION, ["cops", "robber"]),
    (SOLUTION.robber_move, POSITION, ["cops", "robber"]),
    (SOLUTION.values, {"positions": []}, ["positions", "to_move"]),
    (SOLUTION.moves, {"positions": []}, ["positions", "to_move"]),
    (SOLUTION.values_by_index, INDICES, ["cops", "robber", "to_move"]),
    (SOLUTION.moves_by_index, INDICES, ["cops", "robber", "to_move"]),
    (SOLUTION.table, {}, ["to_move"]),
    (SOLUTION.svg, {}, ["position", "panel"]),
    (SOLUTION.save, {}, ["path"]),
    (premove.solve, {"position": FEN}, [*OF_CHESS, "shortest", "proof"]),
    (premove.plan, {"position": FEN}, OF_CHESS),
    (premove.check, {"position": FEN, "queue": "g1g7"}, [*OF_CHESS, "queue"]),
    (premove.verify, {}, ["path"]),
    (premove.scan, {"games": io.StringIO()}, ["games", "player", "defender_men", "rules", *LIMITS]),
    (census, {"folder": "out", "geng": "-c 4"}, ["folder", "geng", "keep", "shards", "scheduler", "geng_program"]),
    (census, {"folder": "out"}, ["files"]),
]


@pytest.mark.parametrize("wrong", [object(), 2.5j, np.full((3, 4), 0.5)], ids=["object", "complex", "array"])
@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [(function, arguments, name) for function, arguments, names in CALLS for name in names],
)
def test_a_wrong_type_is_our_own_error_and_names_the_argument(function, arguments, name, wrong, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=rf"^{name.removesuffix('s')}"):
        result = function(**{**arguments, name: wrong})
        # A stream finds a bad graph only when it is read.
        list(result)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cornered.solve("grid:3x3", diagonal="no"), "^diagonal: "),
        (lambda: cornered.solve("grid:3x3", time_limit=10**400), "^time_limit: "),
        (lambda: cornered.solve("grid:3x3", exits=np.array(5)), "^exits: "),
        (lambda: cornered.solve(nx.Graph), "^graph: "),
        (lambda: cornered.solve("\ud800"), "^graph: "),
        (lambda: cornered.solve([({}, 1)]), "^graph: "),
        (lambda: cornered.solve(np.zeros((5, 2), dtype=bool)), "^graph: .*OccupancyGrid"),
        (lambda: cornered.solve([[0, 0, 0], [0, 1, 0]]), "^graph.*OccupancyGrid"),
        (lambda: SOLUTION.moves(np.array(5)), "^positions: "),
        (lambda: SOLUTION.moves(tuple(POSITION.values())), r"^positions\[0\], read as"),
    ],
)
def test_a_likely_slip_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_wrong_type_is_still_a_type_error():
    with pytest.raises(TypeError):
        cornered.solve("path:3", time_limit="10")


@pytest.mark.parametrize("dtype", [bool, np.uint8, float])
def test_an_occupancy_grid_is_the_map_with_those_walls(dtype):
    walls = np.array([[0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]], dtype=dtype)
    for diagonal in (False, True):
        solution = cornered.solve(OccupancyGrid(walls), diagonal=diagonal)
        same = cornered.solve("type octile\nheight 3\nwidth 4\nmap\n....\n.@.@\n....\n", diagonal=diagonal)
        assert (solution.vertices, solution.svg()) == (same.vertices, same.svg())
        assert not any(walls[row, column] for column, row in solution.vertices)
    assert cornered.cop_number(OccupancyGrid(np.zeros((3, 3))), diagonal=True) == 1


@pytest.mark.parametrize(
    ("walls", "message"),
    [
        ([[0, 0], [0, -1]], r"walls\[1, 1\]: expected 0 or 1, found -1"),
        ([[0, np.nan]], r"walls\[0, 1\]"),
        ([[0, 0], [0]], "equal length"),
        ([["#", "."]], "the type"),
        (np.ma.array([[0, 0]], mask=[[0, 1]]), "masked"),
        ([0, 1], r"the shape \(2,\)"),
    ],
)
def test_a_grid_that_could_be_misread_is_refused(walls, message):
    with pytest.raises(InputError, match=message):
        OccupancyGrid(walls)


def test_a_square_array_is_refused_with_both_readings():
    with pytest.raises(InputError, match=r"OccupancyGrid.*from_numpy_array"):
        cornered.solve(np.eye(4, dtype=int))


def weighted(weight, kind=nx.Graph):
    return kind([(0, 1, {"weight": weight}), (1, 2, {"colour": "red"})])


@pytest.mark.parametrize(
    "graph_with",
    [
        weighted,
        lambda weight: weighted(weight, nx.MultiGraph),
        lambda weight: weighted(weight).edges(data=True),
        lambda weight: weighted(weight).edges(data="weight"),
        lambda weight: nx.MultiGraph([(0, 1, {"weight": weight})] * 3).edges(keys=True, data="weight"),
        lambda weight: list(weighted(weight).edges(data=True)),
        lambda weight: nx.to_dict_of_dicts(weighted(weight)),
        lambda weight: {0: {1: weight}},
        lambda weight: nx.from_numpy_array(np.array([[0, weight], [weight, 0]])),
    ],
)
def test_ignored_weights_give_a_warning(graph_with):
    with pytest.warns(UserWarning, match="ignored weights") as notes:
        assert cornered.cop_number(graph_with(5)) == 1
    assert [note.filename for note in notes] == [__file__]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert cornered.cop_number(graph_with(1)) == 1


@pytest.mark.filterwarnings("error")
def test_the_keys_of_a_multigraph_are_no_weights():
    graph = nx.MultiGraph([(0, 1)] * 3)
    assert cornered.cop_number(graph.edges) == cornered.cop_number(graph.edges(0, keys=True)) == 1
