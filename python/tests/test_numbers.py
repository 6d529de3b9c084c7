import io
import itertools
import warnings
from collections import Counter

import networkx as nx
import pytest

import cornered
from cornered import InputError

PETERSEN = "IheA@GUAo"
ATLAS = [graph for graph in nx.graph_atlas_g() if len(graph) and nx.is_connected(graph)]


def line(graph):
    return nx.to_graph6_bytes(graph, header=False).decode()


def test_the_graphs_on_seven_vertices_have_the_known_counts():
    sevens = [graph for graph in ATLAS if len(graph) == 7]
    numbers = list(cornered.cop_numbers(sevens))
    assert Counter(numbers) == {1: 403, 2: 450}
    assert list(cornered.cop_numbers(io.StringIO("".join(map(line, sevens))), threads=2)) == numbers


@pytest.mark.parametrize(
    "rules", [{}, {"game": "lazy"}, {"game": "hunters"}, {"sight": 1}, {"speed": 2}, {"exits": [0, 1]}]
)
def test_each_number_is_that_of_its_own_graph(rules):
    graphs = ATLAS[1:143]
    expected = [cornered.cop_number(graph, **rules) for graph in graphs]
    assert list(cornered.cop_numbers(graphs, **rules)) == expected
    assert list(cornered.cop_numbers(map(line, graphs), **rules)) == expected


def test_every_kind_of_graph_keeps_its_place(tmp_path):
    (tmp_path / "ring.csv").write_text("a,b\nb,c\nc,d\nd,a\n")
    graphs = {
        3: [PETERSEN, nx.to_graph6_bytes(nx.petersen_graph()), nx.to_sparse6_bytes(nx.petersen_graph()), "torus:9x9"],
        2: [tmp_path / "ring.csv", nx.grid_2d_graph(9, 9), cornered.OccupancyGrid([[0, 0], [0, 0]]), "A?"],
        1: [[("a", "b")], {0: [1, 2]}, "path:500", b"A_\r\n"],
    }
    mixed = [graph for kinds in zip(*graphs.values(), strict=True) for graph in kinds]
    assert list(cornered.cop_numbers(mixed * 3)) == [3, 2, 1] * 12
    assert list(cornered.cop_numbers([])) == []


def test_an_endless_stream_is_read_as_it_is_needed():
    numbers = cornered.cop_numbers(itertools.cycle([PETERSEN, "A_"]))
    assert Counter(itertools.islice(numbers, 100_000)) == {3: 50_000, 1: 50_000}


def test_quick_graphs_do_not_wait_for_the_slow_ones_behind_them():
    hard = line(nx.random_regular_graph(5, 200, seed=0))
    graphs = itertools.chain(itertools.repeat("Dhc", 100_000), itertools.repeat(hard))
    numbers = cornered.cop_numbers(graphs, time_limit=0.05)
    assert Counter(itertools.islice(numbers, 100_003)) == {2: 100_000, None: 3}


def test_a_batch_that_is_cut_short_loses_no_graph(monkeypatch):
    graphs = [line(nx.random_regular_graph(3, 24, seed)) for seed in range(20)] * 5 + [line(each) for each in ATLAS]
    expected = [cornered.cop_number(graph) for graph in graphs]
    monkeypatch.setattr(cornered._numbers, "_MOST_SECONDS", 0.0005)
    assert list(cornered.cop_numbers(graphs)) == expected


def test_a_file_may_have_blank_lines_and_headers(tmp_path):
    (tmp_path / "two.g6").write_bytes(b"\xef\xbb\xbf>>graph6<<\r\nDhc\r\n\r\nIheA@GUAo\r\n\r\n")
    for options in ({"mode": "rb"}, {"encoding": "utf-8"}):
        with (tmp_path / "two.g6").open(**options) as file:
            assert list(cornered.cop_numbers(file)) == [2, 3]


def test_a_format_applies_to_every_text():
    assert list(cornered.cop_numbers([PETERSEN], format="graph6")) == [3]
    with pytest.raises(InputError, match="no such format"):
        list(cornered.cop_numbers([PETERSEN], format="bogus"))


def test_a_graph_counts_as_it_was_when_it_was_yielded():
    def growing():
        graph = nx.empty_graph(20)
        for vertex in range(1, 20):
            graph.add_edge(vertex - 1, vertex)
            yield graph

    assert list(cornered.cop_numbers(growing())) == list(range(19, 0, -1))


@pytest.mark.parametrize(
    ("bad", "rules", "cause"),
    [
        ("IheA@GUA", {}, "characters"),
        ("", {}, "no graph"),
        ("A_\nA_", {}, "several graphs"),
        (7, {}, "expected a NetworkX graph"),
        ("@", {"exits": [1]}, "exit"),
    ],
)
def test_a_bad_graph_is_named_after_the_numbers_before_it(bad, rules, cause):
    numbers = []
    with pytest.raises(InputError, match=rf"^graphs\[10\]: .*{cause}"):
        numbers.extend(cornered.cop_numbers(["A_"] * 10 + [bad, "A_"], **rules))
    assert numbers == [1] * 10


def test_an_error_of_the_iterable_comes_in_its_place():
    def broken():
        yield from ["A_"] * 10
        raise OSError("the disk is gone")

    numbers = []
    with pytest.raises(OSError, match="disk"):
        numbers.extend(cornered.cop_numbers(broken()))
    assert numbers == [1] * 10


def test_an_undecided_graph_is_none_and_the_stream_goes_on():
    hard = nx.random_regular_graph(3, 2000, seed=1)
    assert list(cornered.cop_numbers(["A_", hard, line(hard), PETERSEN], memory_limit="20M")) == [1, None, None, 3]


@pytest.mark.parametrize("ring", [nx.cycle_graph(3, nx.DiGraph), "&BP_"])
def test_directions_are_kept_or_noted_once(ring):
    rings = [ring] * 40
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        assert set(cornered.cop_numbers(rings, directed=True)) == {2}
        assert not notes
        assert set(cornered.cop_numbers(rings)) == {1}
    assert [("ignored directions" in str(note.message), note.filename) for note in notes] == [(True, __file__)]


@pytest.mark.parametrize("graphs", [PETERSEN, nx.petersen_graph(), 3, {"petersen": nx.path_graph(3)}])
def test_one_graph_is_no_stream(graphs):
    with pytest.raises(InputError, match=r"^graphs: "):
        cornered.cop_numbers(graphs)
