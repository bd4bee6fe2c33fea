"""A record's turns and flags, worded for the page and the library."""

from __future__ import annotations

from functools import lru_cache

import chess

from kibitz.games.history import History, PlayedTurn
from kibitz.games.less_chess.entry import LessRecord
from kibitz.games.less_chess.words import action_of, card_view, what_it_allows
from kibitz.games.views import side_of
from referee.events import Turn
from referee.evidence import Card
from referee.game import Flag
from referee.less_chess import LessChess, moves
from referee.less_chess.setup import kind_of
from referee.log.move_text import squares_of
from webui.library import Step
from webui.table import FlagState, FlagView, TurnView


class LessHistory(History[LessChess]):
    def last_move(self, number: int) -> str | None:
        return next((p.view.move for p in reversed(self.turns[:number]) if p.view.move), None)

    def _played(self, before: LessChess, turn: Turn, after: LessChess) -> PlayedTurn[LessChess]:
        board, move = before.board, turn.move
        view = TurnView(
            number=after.turn_count,
            side=side_of(board.turn if move is None else moves.mover_of(board, move)),
            card=card_view(turn.card) if turn.card else None,
            action=action_of(board, turn),
            move=None if move is None else squares_of(move),
            fen=after.board.board_fen(),
        )
        return PlayedTurn(before, turn, view)

    def _flag_view(self, flag: Flag, played: PlayedTurn[LessChess], state: FlagState) -> FlagView:
        before, card, side = played.before, played.turn.card, (played.view.side or "").capitalize()
        move = played.turn.move if flag.code != "card-not-in-deck" else None
        ends = () if move is None else (move.from_square, move.to_square)
        squares = tuple(dict.fromkeys(map(chess.square_name, ends)))
        explained = kind_of(card) and flag.code in ("illegal-move", "wrong-piece", "move-required")
        return FlagView(
            turn=flag.turn,
            code=flag.code,
            message=flag.message,
            remedy=flag.remedy,
            side=played.view.side,
            squares=squares,
            state=state,
            spoken=f"{side}. {flag.message}".replace(f". {side} ", " ", 1),
            move=None if move is None else played.view.move,
            put_back=squares[1] + squares[0] if len(squares) == 2 else None,
            allows=what_it_allows(before, card) if explained else "",
            allowed_squares=squares_allowed(before, card) if explained else (),
            fen_before=before.board.board_fen(),
        )


history_of = lru_cache(maxsize=12)(LessHistory)


def squares_allowed(state: LessChess, card: Card | None) -> tuple[str, ...]:
    """The pieces that may move, and the squares on which one may be placed."""
    origins = {move.from_square for move in state.allowed_moves(card)}
    return tuple(map(chess.square_name, sorted(origins)))


def steps_of(record: LessRecord) -> list[Step]:
    history = LessHistory(record)
    return [
        Step(
            turn,
            state.board.board_fen(),
            history.last_move(state.turn_count),
            turn.card if turn else None,
            flags=flags,
        )
        for state, turn, flags in history.replayed()
    ]
