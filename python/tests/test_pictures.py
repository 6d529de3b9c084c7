import io
import re

import cairosvg
import networkx as nx
import numpy as np
import pytest
from PIL import Image

import cornered
from cornered import InputError

CORNERS = {"west": (0, 0), "east": (9, 0), "north": (0, 3)}


def centres(svg):
    circles = re.findall(r'<circle cx="([\d.]+)" cy="([\d.]+)"[^>]*><title>(\w+)', svg)
    return {name: (float(x), float(y)) for x, y, name in circles}


def test_names_are_readable_in_cairosvg():
    svg = cornered.solve([("market", "harbour")]).svg(panel=0)
    pixels = np.array(Image.open(io.BytesIO(cairosvg.svg2png(svg.encode(), scale=3))).convert("L"))
    for x, y in centres(svg).values():
        under_vertex = pixels[int(3 * (y + 19)) : int(3 * (y + 33)), int(3 * (x - 20)) : int(3 * (x + 20))]
        assert (under_vertex < 128).mean() > 0.01
    assert len(centres(svg)) == 2


@pytest.mark.parametrize(
    "attributes", [lambda x, y: {"pos": np.array([x, y])}, lambda x, y: {"x": str(x), "y": y}], ids=["pos", "x and y"]
)
def test_a_graph_is_drawn_at_its_own_coordinates(attributes, pickled):
    graph = nx.cycle_graph(CORNERS)
    nx.set_node_attributes(graph, {name: attributes(*point) for name, point in CORNERS.items()})
    drawn = centres(pickled(cornered.solve(graph)).svg(panel=0))
    east, north = (np.subtract(drawn[name], drawn["west"]) for name in ("east", "north"))
    assert east[0] > 0
    assert north == pytest.approx([0, -east[0] / 3], abs=0.2)


def test_a_files_coordinates_survive_a_pickle(pickled):
    solution = pickled(cornered.solve('graph {\na [pos="0,0"]; b [pos="0,5"]; a -- b\n}'))
    drawn = centres(solution.svg(panel=0))
    assert drawn["a"][0] == drawn["b"][0] and drawn["a"][1] > drawn["b"][1]


@pytest.mark.parametrize("bad", [None, (0, 0, 0), (np.nan, 0), "here"])
def test_without_a_point_for_each_vertex_the_graph_is_laid_out(bad):
    graph = nx.cycle_graph(CORNERS)
    plain = cornered.solve(graph).svg()
    nx.set_node_attributes(graph, {**CORNERS, "east": bad}, "pos")
    assert cornered.solve(graph).svg() == plain


def test_a_panel_shows_the_chosen_position_and_changes_nothing():
    solution = cornered.solve(nx.path_graph(7))
    before = solution.svg()
    for panel, cop in [(0, 0), (2, 2)]:
        svg = solution.svg(position=([0], 6), panel=panel)
        assert "in 6 rounds from the given position" in svg
        badge = np.array(re.search(r'"bold"><text x="([\d.]+)" y="([\d.]+)"[^>]*>1<', svg).groups(), dtype=float)
        assert min(centres(svg), key=lambda name: np.linalg.norm(centres(svg)[name] - badge)) == str(cop)
    with pytest.raises(InputError, match="panel: expected a round from 0 to 6, found 7"):
        solution.svg(position=([0], 6), panel=7)
    assert solution.svg() == before
