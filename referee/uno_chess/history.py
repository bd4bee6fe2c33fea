"""The changes on the board that a Reverse can take back."""

from __future__ import annotations

from dataclasses import dataclass

import chess

from referee.uno_chess.board import UnoChessBoard


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Change:
    author: chess.Color
    before: UnoChessBoard
    earlier: Change | None = None
    """Kept only under `reverse-goes-deeper`."""
    in_doubt: bool = False
    """The position was set since, so the latest change may be one that the referee missed."""

    def corrected(self, believed: UnoChessBoard, shown: UnoChessBoard) -> Change:
        """Carry a correction of the position back, on the squares that this change left alone."""
        before = self.before.copy(stack=False)
        for square in chess.SQUARES:
            if before.piece_at(square) == believed.piece_at(square):
                before.set_piece_at(square, shown.piece_at(square))
        before.castling_rights = before.clean_castling_rights()
        # Older boards lack the correction, and restoring one would silently lose it.
        return Change(self.author, before, in_doubt=True)
