"""Real training photos, with the class of each cell."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import chess
import numpy as np

from datasets.shared import TRAINING_GAMES, data_folder, read_labels, read_truth
from referee.evidence import CONTENTS
from vision.board.view import (
    BOARD,
    COLUMNS,
    OFF_BOARD,
    ROWS,
    board_view,
    cells_of_squares,
    far_side_first,
)
from vision.geometry import Array, Image, Quad, homography, project, rectangle
from vision.grid import find_grids
from vision.sources import read_image


def game_photos(game: str) -> Iterator[tuple[Path, Quad, str]]:
    """Each photo of a game, its corners at a1, h1, h8 and a8, and its 64 squares."""
    folder = data_folder() / "games" / game
    truth = read_truth(folder)
    board = chess.Board(truth["start_fen"])
    for name, ply in sorted(truth["frames"].items(), key=lambda frame: frame[1]):
        for move in truth["moves"][len(board.move_stack) : ply]:
            board.push(chess.Move.from_uci(move))
        named = truth.get("corners_per_frame", {}).get(name) or truth["corners"]
        corners = np.array([named[square] for square in ("a1", "h1", "h8", "a8")], "f4")
        yield (
            folder / name,
            corners,
            "".join(str(board.piece_at(square) or ".") for square in chess.SQUARES),
        )


def labelled_boards(name: str, every: int = 1) -> Iterator[tuple[Image, Quad, Array]]:
    """Each photo of a training set, its corners with the far side first, and its 64 cells."""
    return _of_game(name, every) if name in TRAINING_GAMES else _of_boxed_set(name, every)


def views(name: str, every: int = 1) -> Iterator[tuple[Image, Array]]:
    for image, corners, cells in labelled_boards(name, every):
        yield board_view(image, corners), _with_margin(cells)


def _of_game(game: str, every: int) -> Iterator[tuple[Image, Quad, Array]]:
    for path, corners, placement in list(game_photos(game))[::every]:
        upright = far_side_first(corners)
        cells = np.zeros(64, int)
        cells[cells_of_squares(upright, corners)] = [CONTENTS.index(letter) for letter in placement]
        yield read_image(path), upright, cells


def _of_boxed_set(name: str, every: int) -> Iterator[tuple[Image, Quad, Array]]:
    """Sets with a box round each piece and no corners. A piece's square is where its foot is."""
    for row in read_labels(data_folder() / "pieces" / name)[::every]:
        image = read_image(row["image"])
        grids = find_grids(image)
        if not grids:
            continue
        upright = far_side_first(grids[0].corners)
        to_board = homography(upright, rectangle(8, 8))
        cells = np.zeros(64, int)
        for box in row["boxes"]:
            left, _, right, bottom = box["xyxy"]
            foot = project(to_board, ((left + right) / 2, bottom - 0.3 * (right - left)))
            if (foot < 0).any() or (foot >= 8).any() or not box["piece"]:
                break  # The grid or the box is wrong, so the photo would teach mistakes.
            cell = int(foot[1]) * 8 + int(foot[0])
            if cells[cell]:
                break
            cells[cell] = CONTENTS.index(box["piece"])
        else:
            yield image, upright, cells


def _with_margin(cells: Array) -> Array:
    labels = np.full((ROWS, COLUMNS), OFF_BOARD)
    labels[BOARD] = cells.reshape(8, 8)
    return labels
