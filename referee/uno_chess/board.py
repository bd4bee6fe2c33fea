"""Chess without check, in which a king is captured like any other piece."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

import chess

from referee import boards

_PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)


class UnoChessBoard(chess.Board):
    """Generates and names moves. Endings depend on the cards, so the game state decides them."""

    king_trail: chess.Bitboard = chess.BB_EMPTY
    """Attacked squares that a king just castled from or over, under `king-en-passant`."""

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        yield from self.generate_pseudo_legal_moves(from_mask, to_mask)
        # Other pieces can go to the king's empty square anyway; a pawn needs it to be a capture.
        for target in chess.scan_forward(self.king_trail & to_mask & ~self.occupied):
            pawns = self.attackers_mask(self.turn, target) & self.pawns & from_mask
            for origin in chess.scan_forward(pawns):
                yield from (chess.Move(origin, target, piece) for piece in _PROMOTIONS)

    def is_legal(self, move: chess.Move) -> bool:
        return boards.is_legal(self, move)

    def checkers_mask(self) -> chess.Bitboard:
        return chess.BB_EMPTY

    def is_into_check(self, move: chess.Move) -> bool:
        return False

    def was_into_check(self) -> bool:
        return False

    def is_stalemate(self) -> bool:
        return False

    def has_insufficient_material(self, color: chess.Color) -> bool:
        return False

    def _attacked_for_king(self, path: chess.Bitboard, occupied: chess.Bitboard) -> bool:
        return False

    def is_capture(self, move: chess.Move) -> bool:
        return super().is_capture(move) or self._takes_king_in_passing(move)

    def has_king(self, colour: chess.Color) -> bool:
        return bool(self.kings & self.occupied_co[colour])

    def piece_count_of(self, colour: chess.Color) -> int:
        return self.occupied_co[colour].bit_count()

    def after_move(self, move: chess.Move, *, king_en_passant: bool) -> Self:
        after = boards.after_move(self, move)
        if self._takes_king_in_passing(move):
            king = after.king(not self.turn)
            if king is not None:
                after.remove_piece_at(king)
        elif king_en_passant and (rook_move := boards.castling_rook_move(self, move)):
            for square in (move.from_square, rook_move[1]):
                if self.is_attacked_by(after.turn, square):
                    after.king_trail |= chess.BB_SQUARES[square]
        return after

    def after_undo(self, earlier: Self) -> Self:
        restored = boards.after_undo(self, earlier)
        # Copies drop the trail, which is how it lapses; an undo brings every right back.
        if restored.turn == earlier.turn:
            restored.king_trail = earlier.king_trail
        return restored

    def _takes_king_in_passing(self, move: chess.Move) -> bool:
        return bool(
            self.king_trail & chess.BB_SQUARES[move.to_square]
            and self.attackers_mask(self.turn, move.to_square) & chess.BB_SQUARES[move.from_square]
        )
