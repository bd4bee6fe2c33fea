"""A turn as one word of a log: `R2:e4` in Uno Chess, `e4` in plain chess."""

from __future__ import annotations

import re

import chess

from referee.errors import InputError, quoted
from referee.events import Turn
from referee.evidence import DARK_COLOURS, LIGHT_COLOURS, UNSEEN, Card
from referee.game import BoardGameState
from referee.log.move_text import read_move, squares_of, write_move

_NO_MOVE = ("--", "-", "---")
_CARD_LIKE = re.compile(r"[RYGBPTOV](?:[0-9SRFE]|\+[0-9])|W(?:\+[0-9]|C)?|\?", re.IGNORECASE)
_ALSO_A_SQUARE = re.compile(r"[BG][1-8]", re.IGNORECASE)


def write_turn(state: BoardGameState, turn: Turn, *, as_squares: bool = False) -> str:
    """The turn as a log shows it, given the state before it."""
    if turn.move is not None:
        action = squares_of(turn.move) if as_squares else write_move(state.board, turn.move)
    elif turn.discards:
        action = ",".join(map(str, turn.discards))
        if _ALSO_A_SQUARE.fullmatch(action) and not _may_draw(turn.card):
            action = "," + action
    else:
        action = "undo" if turn.undo else "--"
    if state.start.game == "chess":
        return action
    called = f"={turn.called_colour}" if turn.card and turn.called_colour else ""
    return f"{turn.card or '-'}{called}:{action}"


def read_turn(state: BoardGameState, word: str) -> Turn:
    card_text, colon, action = word.partition(":")
    if state.start.game == "chess":
        if colon:
            raise InputError(f"{quoted(word)} has a card in it, but this game is plain chess")
        return _with_action(state, None, None, word)
    if not card_text or not action:
        raise InputError(
            f"{quoted(word)} is not a turn; write CARD:ACTION, as in R2:e4, or R2:-- for no move"
        )
    card, called = (None, None) if card_text in _NO_MOVE else _card_and_colour(card_text)
    action = action.rstrip(".")
    if _lists_discards(card, action, lower_case=card_text.islower()):
        discards = tuple(map(read_card, action.removeprefix(",").split(",")))
        return Turn(card, discards=discards, called_colour=called)
    return _with_action(state, card, called, action)


def read_card(text: str) -> Card:
    try:
        return Card.parse(text)
    except ValueError:
        raise InputError(
            f"{quoted(text)} is not a card; write a colour and a face, as in R7, GR or B+2, or W"
        ) from None


def _card_and_colour(text: str) -> tuple[Card, str | None]:
    code, equals, colour = text.partition("=")
    card = read_card(code)
    if equals and not (card.is_wild and colour.upper() in LIGHT_COLOURS + DARK_COLOURS):
        raise InputError(f"{quoted(text)} is not a wild with its colour; write one as W=G")
    return card, colour.upper() or None


def _may_draw(card: Card | None) -> bool:
    return card is not None and (card == UNSEEN or "+" in card.face)


def _lists_discards(card: Card | None, action: str, *, lower_case: bool) -> bool:
    if _ALSO_A_SQUARE.fullmatch(action):
        return _may_draw(card) and (action.isupper() or lower_case)
    return "," in action or bool(_CARD_LIKE.fullmatch(action))


def _with_action(state: BoardGameState, card: Card | None, called: str | None, text: str) -> Turn:
    if text in _NO_MOVE:
        return Turn(card, called_colour=called)
    if text.lower().rstrip("!") == "undo":
        return Turn(card, undo=True, called_colour=called)
    return Turn(card, _move_of_whoever_is_on_turn(state, text), called_colour=called)


def _move_of_whoever_is_on_turn(state: BoardGameState, text: str) -> chess.Move:
    first, *others = state.boards_on_turn()
    try:
        return read_move(first, text)
    except InputError:
        if not others:
            raise
        return read_move(others[0], text)
