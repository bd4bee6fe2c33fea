"""Each rule in a sentence, and when it first comes up."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import chess

from referee import boards
from referee.coach import material
from referee.coach.knowledge import opening_state
from referee.coach.options import has_effect
from referee.events import Turn
from referee.evidence import UNSEEN, Card
from referee.record import Record
from referee.uno_chess import HOUSE_RULES, UnoChess, house_rules

RULES: Mapping[str, str] = {
    "matching": "A card matches if it has the colour, number or symbol of the card on the pile.",
    "ranks-and-files": "A matching number moves a piece that stands on that rank or that file, "
    "so a 3 moves one on rank 3 or file c.",
    "wild": "A Wild matches anything and moves any piece, and any card matches it afterwards.",
    "discard": "If none of your cards both matches and can be carried out, "
    "put any one on the pile and move nothing.",
    "draw-two": "A matching Draw Two moves nothing: draw two cards, then put any two on the pile.",
    "reverse": "A matching Reverse takes back the other player's last move, "
    "and returns any piece that it captured.",
    "no-check": "There is no check: a king may stay under attack, but the right card takes it.",
    "king-capture": "Capturing the king wins, unless its owner answers with a matching Reverse.",
    "castling": "With a card that moves the king, an unmoved king may go two squares towards an "
    "unmoved rook, which hops over it, if nothing stands between them.",
    "en-passant": "A pawn that has just gone two squares can be taken, on the next turn only, "
    "by a pawn beside it, as if it had gone one.",
    "promotion": "A pawn that reaches the far side becomes a queen, rook, bishop or knight.",
    "uno": 'With one piece left, say "uno" before your turn ends, or lose if you are caught.',
    "six-turn-draw": "The game is a draw after six turns in a row in which no piece moves.",
    "reshuffle": "When the draw pile runs out, shuffle the played cards to replace it, "
    "all but the top one.",
}
PIECE_MOVES: Mapping[chess.PieceType, str] = {
    chess.PAWN: "A pawn goes one square forward, or two on its first move, "
    "and captures one square diagonally forward.",
    chess.KNIGHT: "A knight jumps in an L, two squares one way and one across, over anything.",
    chess.BISHOP: "A bishop slides any distance diagonally, but cannot jump.",
    chess.ROOK: "A rook slides any distance along a rank or a file, but cannot jump.",
    chess.QUEEN: "A queen slides any distance in a straight line or diagonally, but cannot jump.",
    chess.KING: "A king goes one square in any direction.",
}

_UNDER_HOUSE_RULES = {
    ("wild", house_rules.WILD_CALLS_COLOUR): "A Wild matches anything and moves any piece, "
    "and its player names the colour to be matched next.",
    ("draw-two", house_rules.DRAW_TWO_KEEP_ONE): "A matching Draw Two moves nothing: "
    "draw two cards, then put any one on the pile.",
    (
        "uno",
        house_rules.AUTO_CATCH,
    ): 'With one piece left, say "uno" before your turn ends, or lose.',
}
# Cards that only a house rule puts in the deck.
_HOUSE_CARDS = {
    "S": (house_rules.SKIP_MOVES_AGAIN,),
    "W+4": (house_rules.DRAW_FOUR,),
    **dict.fromkeys("09", (house_rules.DEAD_ZERO_NINE, house_rules.FREE_ZERO_NINE)),
}
_IDLE_TURNS_TO_WARN = 3
_MOST_DRAWN_AHEAD = 4


@dataclass(frozen=True, slots=True)
class Rule:
    key: str
    """A key of `RULES`, or a house rule's name."""
    sentence: str
    turn: int
    """The turn that was being played, or was next, when it came up; counted from 1."""


def rules_met(record: Record, pending_card: Card | None = None) -> tuple[Rule, ...]:
    """The rules that have come up, each once and in that order. `pending_card` is down already.

    A rule comes up when a card or the board makes it matter, whether or not it is then used.
    """
    state = opening_state(record.start)
    first_met = dict.fromkeys(("matching", *_in_position(state)), 1)

    def note(keys: Iterator[str]) -> None:
        for key in keys:
            first_met.setdefault(key, state.turn_count + 1)

    for _, event, after in record.steps():
        if isinstance(event, Turn):
            note(_in_turn(state, state.as_understood(event)))
        assert isinstance(after, UnoChess)
        state = after
        note(_in_position(state))
    if pending_card is not None and not state.ending:
        note(_with_card(state, pending_card))
    chosen = record.start.house_rules
    sentences = {**HOUSE_RULES, **RULES}
    sentences |= {key: text for (key, rule), text in _UNDER_HOUSE_RULES.items() if rule in chosen}
    return tuple(Rule(key, sentences[key], turn) for key, turn in first_met.items())


def _in_turn(state: UnoChess, turn: Turn) -> Iterator[str]:
    if turn.card is not None:
        yield from _with_card(state, turn.card)
    if turn.undo:
        yield "reverse"
    if turn.move is not None and state.board.is_legal(turn.move):
        yield from _special_moves(state, [turn.move])


def _with_card(state: UnoChess, card: Card) -> Iterator[str]:
    if card == UNSEEN or state.captured_king is not None:
        return
    yield from (rule for rule in _HOUSE_CARDS.get(card.face, ()) if rule in state.start.house_rules)
    if state.matches(card):
        if card.face in "12345678":
            yield "ranks-and-files"
        elif key := {"W": "wild", "R": "reverse", "+2": "draw-two"}.get(card.face):
            yield key
    if not has_effect(state, card):
        yield "discard"
    yield from _special_moves(state, state.allowed_moves(card))


def _special_moves(state: UnoChess, moves: list[chess.Move]) -> Iterator[str]:
    board = state.board
    for move in moves:
        if boards.castling_rook_move(board, move):
            yield "castling"
        if material.victim_square(board, move) not in (None, move.to_square):
            yield house_rules.KING_EN_PASSANT if board.king_trail else "en-passant"
        if move.promotion:
            yield "promotion"


def _in_position(state: UnoChess) -> Iterator[str]:
    board = state.board
    for side in chess.COLORS:
        if (king := board.king(side)) is None:
            yield "king-capture"
        elif board.is_attacked_by(not side, king):
            yield "no-check"
        if state.owes_uno(side):
            yield "uno"
    if sum(state.idle_turns) >= _IDLE_TURNS_TO_WARN:
        yield "six-turn-draw"
    # A draw card can use up the last cards and go on into the new pile, so warn before it can.
    if state.reshuffle_due or state.cards_to_draw <= _MOST_DRAWN_AHEAD:
        yield "reshuffle"
