"""Turning a close call between readings into a question that the players can answer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, zip_longest

import chess
import numpy as np

from referee import boards
from referee.cards import card_name
from referee.events import Turn
from referee.evidence import UNSEEN
from referee.judge import costs
from referee.judge.reading import Reading
from referee.judge.steps import Step
from referee.judge.view import Choice, Question

_MOST_CHOICES = 3
_TURNS_LOOKED_BACK = 4


def open_question(beam: Sequence[Reading]) -> Question | None:
    """About the earliest recent turn on which near rivals differ from the best reading."""
    best = beam[0]
    first = max(1, best.step.state.turn_count - _TURNS_LOOKED_BACK + 1)
    ours = _turns_from(best.step, first)
    rivals: dict[int, list[Step | None]] = {}
    for rival in beam[1:]:
        if rival.cost - best.cost > costs.CLOSE_CALL:
            break
        pairs = enumerate(zip_longest(ours, _turns_from(rival.step, first)), first)
        for number, (own, other) in pairs:
            if _turn_of(own) != _turn_of(other):
                if _worth_asking(own, other):
                    rivals.setdefault(number, []).append(other)
                break
    if not rivals:
        return None
    number = min(rivals)
    steps = [next(iter(ours[number - first :]), None), *rivals[number]]
    distinct: dict[Turn | None, Step | None] = {}
    for step in steps:
        distinct.setdefault(_turn_of(step), step)
    return _worded(number, list(islice(distinct.values(), _MOST_CHOICES)))


def agreeing(beam: Sequence[Reading], number: int, choice: Choice) -> list[Reading]:
    return [
        reading
        for reading in beam
        if _turn_of(next(iter(_turns_from(reading.step, number)), None)) == choice.turn
    ]


def _turns_from(last: Step, number: int) -> list[Step]:
    found = []
    for step in last.backwards():
        if step.state.turn_count < number:
            break
        if step.turn:
            found.append(step)
    return found[::-1]


def _turn_of(step: Step | None) -> Turn | None:
    return step.turn if step else None


def _worth_asking(own: Step | None, other: Step | None) -> bool:
    """Which landing was whose, and whether a turn is over, show with the next move."""
    if own and own.faults:
        # It has outweighed the benefit of the doubt, so only the details are open.
        return other is not None and bool(other.faults) and _same_landings(own, other)
    if other is None or other.turn is None:
        return False
    if own is None or own.turn is None:
        return other.moved
    if own.turn.cards == other.turn.cards and np.array_equal(own.pieces, other.pieces):
        return False  # An undo can also be read as a move back: the table is the same either way.
    if own.moved and other.moved and (other.faults or own.turn.move != other.turn.move):
        return True
    unnamed = [step.turn.cards.count(UNSEEN) for step in (own, other) if step.turn]
    return _same_landings(own, other) and unnamed[1] <= unnamed[0]


def _same_landings(own: Step, other: Step) -> bool:
    return [each.time for each in own.landings] == [each.time for each in other.landings]


def _worded(number: int, steps: list[Step | None]) -> Question:
    turns = [step.turn for step in steps if step and step.turn]
    cards_differ = len({turn.cards for turn in turns}) > 1
    moves = {turn.move for turn in turns}
    squares = {square for move in moves if move for square in (move.from_square, move.to_square)}
    acts_differ = len(turns) < len(steps) or len({(turn.move, turn.undo) for turn in turns}) > 1
    promotion = len(turns) == len(steps) and all(move and move.promotion for move in moves)
    if cards_differ:
        message = f"Which card was played on turn {number}?"
    elif promotion and len(squares) == 2:
        message = f"What did the pawn become on turn {number}?"
    else:
        message = f"What was played on turn {number}?"
    choices = (Choice(_label(step, cards_differ, acts_differ), _turn_of(step)) for step in steps)
    marked = tuple(map(chess.square_name, sorted(squares))) if acts_differ else ()
    return Question(number, message, tuple(choices), marked)


def _label(step: Step | None, with_cards: bool, with_action: bool) -> str:
    if step is None or step.turn is None or step.parent is None:
        return "nothing yet"
    names = ("another card" if card == UNSEEN else card_name(card) for card in step.turn.cards)
    parts = [", then ".join(names) or "no card"] * with_cards
    parts += [_action(step.parent.state.board, step.turn)] * with_action
    return ": ".join(filter(None, parts))


def _action(board: chess.Board, turn: Turn) -> str:
    move = turn.move
    if move is None:
        return "undo" if turn.undo else "no move"
    if boards.castling_rook_move(board, move):
        return "castling"
    origin, target = map(chess.square_name, (move.from_square, move.to_square))
    if move.promotion:
        return f"{chess.piece_name(move.promotion)} on {target}"
    kind = board.piece_type_at(move.from_square) or chess.PAWN
    return f"{chess.piece_name(kind)} {origin} to {target}"
