"""Small corrections of the record that make a move lawful, where the record was in doubt."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import chess

from referee.judge import costs, guesses
from referee.judge.placement import EMPTY, SIDE_OF, fen_of, squares_in
from referee.judge.sight import Sight
from referee.judge.steps import Step

_MOST_RELOCATIONS = 4


def excuses(step: Step, move: chess.Move, before: Sight) -> Iterator[Step]:
    """A kind was a guess, or what blocks the way had long looked absent or elsewhere."""
    board, origin = step.state.board, move.from_square
    if board.color_at(origin) != board.turn:
        return
    if step.guessed:
        yield from guesses.mended(step, move, before)
    blockers = list(chess.scan_forward(chess.between(origin, move.to_square) & board.occupied))
    absent = before.side_chances[blockers, EMPTY] > 1 - costs.DISPUTED_BELOW
    if blockers and absent.all() and not before.hidden[blockers].any():
        pieces = step.pieces.copy()
        pieces[blockers] = EMPTY
        corrected = step.corrected(fen_of(pieces), before.time, costs.CORRECTION)
        if not corrected.decided:
            yield corrected
    elif len(blockers) == 1:
        yield from _blocker_elsewhere(step, blockers[0], before)


def _blocker_elsewhere(step: Step, blocker: chess.Square, before: Sight) -> Iterator[Step]:
    """It was seen to arrive on a square within its reach, though not to leave its own."""
    for target in squares_in(before.disputed(step.pieces)):
        arrived = SIDE_OF[before.looks[target].argmin()] == SIDE_OF[step.pieces[blocker]]
        if arrived and step.state.board.attacks_mask(blocker) & chess.BB_SQUARES[target]:
            pieces = step.pieces.copy()
            pieces[blocker], pieces[target] = EMPTY, pieces[blocker]
            corrected = step.corrected(fen_of(pieces), before.time, costs.CORRECTION)
            if not corrected.decided:
                yield corrected


def relocations(step: Step, before: Sight) -> Iterator[tuple[Step, chess.Square]]:
    """A piece has long looked absent from one square and present on another, which is given."""
    disputed = before.disputed(step.pieces)
    vacated = squares_in(disputed & (step.pieces != EMPTY))
    filled = squares_in(disputed & (step.pieces == EMPTY))
    pairs = (
        (origin, target)
        for origin, target in itertools.product(vacated, filled)
        if SIDE_OF[before.looks[target].argmin()] == SIDE_OF[step.pieces[origin]]
    )
    for origin, target in itertools.islice(pairs, _MOST_RELOCATIONS):
        pieces = step.pieces.copy()
        pieces[origin], pieces[target] = EMPTY, pieces[origin]
        yield step.corrected(fen_of(pieces), before.time, costs.CORRECTION), target
