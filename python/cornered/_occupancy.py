"""A NumPy occupancy grid as a map."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._errors import InputError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class OccupancyGrid:
    """A map, from a 2-D array in which 1 or True is a wall, and 0 or False is open. It can stand for any graph.

    The array alone would not do, since it may as well be an adjacency matrix or an edge list. As on any map, the vertex
    of `walls[row, column]` is `(column, row)`.
    """

    def __init__(self, walls: ArrayLike) -> None:
        import numpy as np

        if isinstance(walls, np.ma.MaskedArray) and np.ma.is_masked(walls):
            raise InputError("walls: some cells are masked; say what they are, as in `grid.filled(1)`")
        try:
            cells = np.asarray(walls)
        except ValueError:
            raise InputError("walls: expected rows of equal length") from None
        if cells.ndim != 2 or not cells.size:
            raise InputError(f"walls: expected a 2-D array with at least one cell, found the shape {cells.shape}")
        if cells.dtype.kind not in "biuf":
            raise InputError(f"walls: expected 0 and 1, or False and True, found the type {cells.dtype}")
        # Programs differ in what their other values mean: a probability, a cost, a shade, or "unknown".
        others = np.argwhere((cells != 0) & (cells != 1))
        if len(others):
            row, column = others[0]
            raise InputError(
                f"walls[{row}, {column}]: expected 0 or 1, found {cells[row, column]};"
                " say which cells are walls, as in `grid > 0.5`"
            )
        height, width = cells.shape
        letters = np.full((height, width + 1), b"\n")
        letters[:, :width] = np.where(cells, b"@", b".")
        self._map = f"type octile\nheight {height}\nwidth {width}\nmap\n".encode() + letters.tobytes()
        self._shape = cells.shape

    def __repr__(self) -> str:
        return f"<OccupancyGrid of shape {self._shape}>"
