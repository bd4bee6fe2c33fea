"""Holding a turn against its card and the board."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import chess

from referee import boards, move_faults
from referee.cards import COLOUR_NAMES, a_card, card_name
from referee.events import Turn
from referee.evidence import UNSEEN, Card
from referee.game import Fault
from referee.uno_chess.effects import cards_in_words, named_pieces

if TYPE_CHECKING:
    from referee.uno_chess.state import UnoChess

_RESTORE = "Put every piece, a captured one too, where it stood before that move."
_NOT_UNDOABLE = "Put the pieces back as they were before this turn."
BADLY_RESTORED = Fault(
    "bad-undo", "The pieces do not stand as they did before the move that was undone.", _RESTORE
)


def faults_of(state: UnoChess, turn: Turn, player: chess.Color) -> Iterator[Fault]:
    """All but card counting and the call, which the state keeps track of itself."""
    if state.ending:
        yield state.ending.fault_of_playing_on()
    if turn.card is None:
        yield _no_card(state, turn)
    elif not state.matches(turn.card) and (turn.move is not None or turn.undo or turn.discards):
        yield _mismatch(state, turn, turn.card)

    if turn.move is not None:
        yield from _move_faults(state, turn.card, turn.move, player)
    elif turn.undo:
        yield from _undo_faults(state, turn.card)
    elif turn.card is not None and turn.card != UNSEEN and state.matches(turn.card):
        if turn.discards:
            yield from _discard_faults(state, turn.card, len(turn.discards))
        elif state.surely_matches(turn.card) and not state.ending:
            yield from _omissions(state, turn.card)


def _take_back(state: UnoChess, turn: Turn) -> str:
    if turn.move is not None:
        return move_faults.put_back(state.board, turn.move)
    return "Put the pieces back as they were" if turn.undo else "Take the discards back"


def _no_card(state: UnoChess, turn: Turn) -> Fault:
    if turn.move is None and not turn.undo:
        return Fault("no-card", "The turn passed with no card played.", "Play or discard a card.")
    return Fault(
        "no-card",
        "A piece moved, but no card was played.",
        f"Play a card that allows this. Otherwise: {_lower_first(_take_back(state, turn))}.",
    )


def _mismatch(state: UnoChess, turn: Turn, card: Card) -> Fault:
    if state.called_colour:
        wanted = f"the colour called with the Wild, {COLOUR_NAMES[state.called_colour]}"
    else:
        wanted = f"the {card_name(state.top_card)} in colour, number or symbol"
    return Fault(
        "card-mismatch",
        f"{a_card(card)} does not match {wanted}, so it can only be discarded.",
        f"{_take_back(state, turn)}, then leave the card as a discard or swap it for a match.",
    )


def _move_faults(
    state: UnoChess, card: Card | None, move: chess.Move, player: chess.Color
) -> Iterator[Fault]:
    if player != boards.mover_of(state.board, move):
        # Only a Reverse lets a player handle the opponent's piece.
        yield _wrongly_put_back(state, move)
        return
    if player != state.board.turn and not state.turn_in_doubt:
        yield move_faults.out_of_turn(state.board, move)
    board = boards.with_turn(state.board, player)
    if not board.is_legal(move):
        yield move_faults.illegal_move(board, move)
    if card is None or not state.matches(card) or not board.piece_type_at(move.from_square):
        return
    effect = state.effect(card)
    if not effect.squares & chess.BB_SQUARES[move.from_square]:
        piece = move_faults.piece_name(board, move.from_square)
        origin = chess.square_name(move.from_square)
        yield Fault(
            "wrong-piece",
            f"{a_card(card)} moves {named_pieces(card, effect)}; this {piece} was on {origin}.",
            f"{move_faults.put_back(board, move)}, then {_what_to_do(state, card)}.",
        )
        if effect.undoes and state.surely_matches(card):
            yield from _omissions(state, card)


def _what_to_do(state: UnoChess, card: Card) -> str:
    effect = state.effect(card)
    if effect.discards:
        return f"draw {cards_in_words(effect.draws)} and discard {cards_in_words(effect.discards)}"
    if effect.undoes and state.undo_board is not None:
        return "undo the opponent's last move"
    if state.can_move(card):
        return f"move {named_pieces(card, effect)}"
    return "play another card" if effect.plays_again else "leave the card as a discard"


def _wrongly_put_back(state: UnoChess, move: chess.Move) -> Fault:
    piece = move_faults.piece_name(state.board, move.from_square)
    origin, target = chess.square_name(move.from_square), chess.square_name(move.to_square)
    if state.undo_board is None:
        return Fault(
            "bad-undo",
            f"The Reverse has no move of the opponent's to take back, yet their {piece} "
            f"went from {origin} to {target}.",
            _NOT_UNDOABLE,
        )
    return Fault(
        "bad-undo",
        f"Moving the {piece} from {origin} to {target} does not restore the position "
        "before the opponent's last move.",
        _RESTORE,
    )


def _undo_faults(state: UnoChess, card: Card | None) -> Iterator[Fault]:
    change = state.last_change
    if card is not None and state.matches(card) and not state.effect(card).undoes:
        message = f"A move was taken back with {_lower_first(a_card(card))}; that takes a Reverse."
    elif change is None:
        message = "There is no move for a Reverse to take back."
    elif change.author == state.board.turn and not change.in_doubt and not state.turn_in_doubt:
        side = boards.side_name(change.author)
        message = f"A Reverse undoes only the opponent's move, and {side} made the last one."
    else:
        return
    yield Fault("bad-undo", message, _NOT_UNDOABLE)


def _discard_faults(state: UnoChess, card: Card, discarded: int) -> Iterator[Fault]:
    due = state.effect(card).discards
    if not due:
        yield Fault(
            "card-mismatch",
            f"{a_card(card)} is not a Draw Two, yet more cards were discarded on it.",
            f"Take the discards back, then {_what_to_do(state, card)}.",
        )
        if state.surely_matches(card):
            yield from _omissions(state, card)
    elif discarded != due:
        yield Fault(
            "move-required",
            f"{a_card(card)} has its player discard {cards_in_words(due)}, "
            f"not {cards_in_words(discarded)}.",
            f"Leave exactly {cards_in_words(due)} on top of it.",
        )


def _omissions(state: UnoChess, card: Card) -> Iterator[Fault]:
    """A matching card was played and nothing followed."""
    effect, change = state.effect(card), state.last_change
    if effect.undoes and state.undo_board is not None and change and not change.in_doubt:
        omitted = "the opponent's last move was not taken back"
    elif state.captured_king is not None:
        return  # Any other card gives the game up, which is no fault.
    elif effect.discards:
        omitted = "no cards were discarded"
    elif state.can_move(card):
        omitted = f"nothing moved, though {named_pieces(card, effect)} could"
    else:
        return
    action = _what_to_do(state, card)
    yield Fault(
        "move-required",
        f"The {card_name(card)} matches, so it must be carried out, but {omitted}.",
        f"Before the next card, {action}.",
    )


def _lower_first(words: str) -> str:
    return words[0].lower() + words[1:]
