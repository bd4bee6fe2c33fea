"""Find a chess board's 8 by 8 squares in a picture, with the pieces standing."""

from vision.grid.find import find_grids
from vision.grid.follow import refit
from vision.grid.window import Grid

__all__ = ["Grid", "find_grids", "refit"]
