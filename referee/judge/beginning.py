"""The ways a game may have begun: who starts, and on which card."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from referee.boards import BLACK_STARTS_FEN
from referee.errors import InputError
from referee.events import Start
from referee.evidence import UNSEEN
from referee.judge import costs
from referee.judge.landing import Landing
from referee.judge.reading import Reading
from referee.judge.steps import Step
from referee.uno_chess import UnoChess


def first_readings(start: Start, *, midway: bool) -> list[Reading]:
    """With `midway`, the position was read from the table, which does not show whose turn it is."""
    steps = [Step.first(start, 0.0, 0.0)]
    if midway:
        board = steps[0].state.board.copy()
        board.turn = not board.turn
        with suppress(InputError):  # The side that is in check is the one to move.
            steps.append(Step.first(replace(start, fen=board.fen()), 0.0, 0.0))
        steps = [replace(step, guessed=board.occupied) for step in steps]
    elif start.fen is None and isinstance(steps[0].state, UnoChess):
        steps.append(Step.first(replace(start, fen=BLACK_STARTS_FEN), costs.BLACK_STARTS, 0.0))
    return [Reading(step, step.pieces) for step in steps]


def with_first_card(reading: Reading, landing: Landing, *, anew: bool = False) -> Iterator[Reading]:
    """The readings in which this card started the pile. One already named stands, unless `anew`."""
    start = reading.step.state.start
    if start.first_card is not None and not anew:
        yield replace(reading, pile=(landing,))
        return
    for card, cost in landing.labels:
        named = replace(start, first_card=None if card == UNSEEN else card)
        step = Step.first(named, reading.step.cost + cost, reading.step.time)
        yield replace(reading, step=replace(step, guessed=reading.step.guessed), pile=(landing,))
