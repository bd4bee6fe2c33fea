"""Follows one board through a game: finds it, keeps hold of it, and reports what changed."""

from __future__ import annotations

import cv2
import numpy as np

from referee.evidence import CONTENTS, BoardEvidence
from vision.board import orientation
from vision.board.arrivals import Arrivals
from vision.board.camouflage import burnt_out, faint_squares
from vision.board.change import Squares, changed
from vision.board.close_ups import behind, viewpoint_of
from vision.board.key_pieces import KeyPieces
from vision.board.learning import TableLooks
from vision.board.reader import SIDES, Cells, as_contents, read_cells
from vision.board.rereading import reread
from vision.board.search import find_boards
from vision.board.view import cells_of_squares
from vision.geometry import Array, Image, Quad, homography, project, rectangle
from vision.grid import refit
from vision.sources import Frame

NO_BOARD = "No chess board is in view."
NOT_SET_UP = "The pieces on the board are not in the starting position."
BOARD_LOST = "The board is hidden, or has gone out of view."

_SET_UP = 0.6
"""The least agreement with the starting position at which a game is taken to begin."""
_SPARSELY_SET_UP = 0.52
"""More than one king of two gives, and less than both do with their sides mistaken."""
_SAME_BOARD, _WHOLE_BOARD = 0.45, 0.95
_SLIPPED = 0.12
"""In squares. Corners that seem to move less are kept, as pixels compare better."""
_HIDDEN = 0.5
_MOST_HIDDEN, _MOST_BUSY, _MOST_CHANGED_BY_PLAY = 24, 36, 14
_ADJACENT = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_WORTH_REPORTING = 0.1


class BoardWatcher:
    def __init__(
        self,
        placement: str,
        corners: Quad | None = None,
        *,
        roughly: Quad | None = None,
        sparse: bool = False,
    ) -> None:
        """`sparse` is for a board that starts nearly empty, and has pieces placed on it."""
        self.corners: Quad | None = None
        """At a1, h1, h8 and a8, once the board is found."""
        self.problem = NO_BOARD
        self.ever_in_view = self.hand = False
        self.looks = TableLooks()
        self.faint = np.zeros(64, bool)
        self._hint, self._roughly = corners, roughly
        self._expected = as_contents(placement)
        self._key_pieces = Arrivals() if sparse else KeyPieces(self._expected)
        self._fixed_kings = np.isin(list(placement), ["K", "k"]) & sparse
        self._set_up = _SPARSELY_SET_UP if sparse else _SET_UP
        self._cells: Cells | None = None
        self._reported: Squares | None = None
        self._hidden = np.zeros(64, bool)
        self._never_seen = np.ones(64, bool)

    def find(self, image: Image) -> bool:
        """Look for a board with its pieces set up."""
        if self._hint is not None:
            cells = read_cells(image, self._hint)
            self.ever_in_view, self.problem = True, NOT_SET_UP
            if orientation.agreement(cells, self._hint, self._expected) > _SAME_BOARD:
                self._cells, self.corners, self.problem = cells, self._hint, ""
        elif not self._find_as_pointed_out(image):
            boards = find_boards(image)
            self.problem = NOT_SET_UP if boards else NO_BOARD
            self.ever_in_view |= bool(boards)
            self._adopt(boards, self._set_up)
        if self._cells is None or self.corners is None:
            return False
        self._cells = orientation.clearest_view(image, self._cells, self.corners, self._expected)
        if self._hint is None:
            self.corners = orientation.by_royals(image, self._cells, self.corners, self._expected)
        return True

    def read(self, frame: Frame) -> None:
        """Look at the board again, following it if it or the camera has moved."""
        if self._cells is None or self.corners is None:
            return
        image, old = frame.image, self._cells.corners
        grid = refit(image, old)
        corners = grid.corners if grid and _slip(old, grid.corners) > _SLIPPED else old
        if corners is old and not frame.at_rest:
            cells = reread(image, self._cells)
        else:
            cells = read_cells(image, corners, keep_order=True)
        named = corners[np.linalg.norm(self.corners[:, None] - old, axis=2).argmin(axis=1)]
        held = orientation.agreement(cells, named, self._expected, self.looks)
        self._cells, self.corners, self.problem = cells, named, ""
        # A grid that slipped by a whole square still fits, so a slip is checked by a search.
        if grid is None or corners is not old or cells.fit < _WHOLE_BOARD or held < _SAME_BOARD:
            moved = self._adopt([*find_boards(image), cells], max(_SAME_BOARD, held + 0.05))
            if not moved and grid is None and held < _SAME_BOARD:
                self.problem = BOARD_LOST
        self.hand = self._cells.shows_hand

    def report(self, frame: Frame) -> BoardEvidence | None:
        """The evidence of the last look, unless it shows nothing new."""
        if self._cells is None or self.corners is None or self.problem:
            return None
        hidden = self._cells.covered[cells_of_squares(self._cells.corners, self.corners)] > _HIDDEN
        if hidden.sum() > _MOST_HIDDEN:
            return None
        squares, change = self._compared(Squares.of(self._cells, self.corners), hidden)
        uncovered = (self._hidden & ~hidden).any()
        if change.max() < _WORTH_REPORTING and not uncovered:
            return None
        return self._evidence(frame, squares, change, hidden)

    def glance(self, frame: Frame, moving: Array) -> BoardEvidence | None:
        """While hands are busy: evidence only if a piece has plainly gone from here to there.

        Quick players never leave the whole board at rest between two moves.
        """
        if self._cells is None or self.corners is None or moving.sum() > _MOST_BUSY:
            return None
        order = cells_of_squares(self._cells.corners, self.corners)
        cells = reread(frame.image, self._cells, apart_from=moving[np.argsort(order)])
        covered = cells.covered[order]
        hand = covered.reshape(8, 8) > _HIDDEN / 2
        # A piece in the fingers sticks out over the next square.
        hidden = moving | (cv2.dilate(hand.astype(np.uint8), _ADJACENT).ravel() > 0)
        squares, change = self._compared(Squares.of(cells, self.corners), hidden)
        before, now = self._expected @ SIDES, self.looks.contents(squares) @ SIDES
        differs = (change > 0.5) & ((before * now).sum(axis=1) < 0.2)
        left, arrived = differs & (now[:, 0] > 0.5), differs & (now[:, 0] < 0.5)
        knocked = (change > 0.5).sum() > _MOST_CHANGED_BY_PLAY
        if knocked or not 1 <= arrived.sum() <= left.sum() <= 3 or hidden.sum() > _MOST_BUSY:
            return None
        return self._evidence(frame, squares, change, hidden)

    def _find_as_pointed_out(self, image: Image) -> bool:
        """Dragged corners are rough. If they show no such board, it is sought everywhere."""
        if self._roughly is None:
            return False
        grid = refit(image, self._roughly)
        self.ever_in_view = True
        cells = read_cells(image, grid.corners if grid else self._roughly)
        return self._adopt([cells], self._set_up)

    def _compared(self, squares: Squares, hidden: Array) -> tuple[Squares, Array]:
        change = np.ones(64)
        if self._reported is not None:
            squares = squares.but_for(hidden, self._reported)
            change = np.where(self._never_seen, 1, changed(self._reported, squares))
        return squares, np.where(hidden, 0, change)

    def _evidence(
        self, frame: Frame, squares: Squares, change: Array, hidden: Array
    ) -> BoardEvidence:
        if self._reported is None:
            self.looks.start_from(squares, self._expected, ~hidden)
            self.faint = faint_squares(squares.patches, self._expected)
        self._reported, self._hidden = squares, hidden
        self._never_seen &= hidden
        self.looks.remember(frame.time, squares, change > _WORTH_REPORTING)
        contents = self.looks.contents(squares)
        assert self.corners is not None
        contents = self._key_pieces.sharpened(frame.image, self.corners, contents, change)
        self._expected = np.where(hidden[:, None], self._expected, contents)
        contents = np.where(hidden[:, None], 1 / len(CONTENTS), contents)
        faint = tuple(np.flatnonzero(self.faint | self._hiding_places(frame, squares)).tolist())
        return BoardEvidence(tuple(map(tuple, contents.tolist())), tuple(change.tolist()), faint)

    def _hiding_places(self, frame: Frame, squares: Squares) -> Array:
        """Only a piece that is placed can get there without leaving a square that shows it."""
        if not self._fixed_kings.any():
            return self._fixed_kings
        assert self.corners is not None
        behind_kings = behind(self._fixed_kings, viewpoint_of(frame.image, self.corners))
        return behind_kings | burnt_out(squares.patches)

    def _adopt(self, boards: list[Cells], least: float) -> bool:
        options = [
            (orientation.agreement(cells, named, self._expected, self.looks), cells, named)
            for cells in boards
            if np.count_nonzero(cells.covered > _HIDDEN) <= _MOST_HIDDEN
            for named in orientation.namings(cells)
        ]
        score, cells, named = max(options, key=lambda option: option[0], default=(0, None, None))
        if score < least:
            return False
        self._cells, self.corners, self.problem = cells, named, ""
        return True


def _slip(old: Quad, new: Quad) -> float:
    board: Array = rectangle(8, 8)
    return float(np.abs(project(homography(old, board), new) - board).max())
