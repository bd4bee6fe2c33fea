"""The turns of a reading to which a move could belong."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from referee.events import Turn
from referee.evidence import UNSEEN
from referee.judge import card_turns, costs
from referee.judge.landing import Landing
from referee.judge.reading import Reading
from referee.judge.steps import Step
from referee.uno_chess import UnoChess


class Opening(NamedTuple):
    base: Step
    """The step that the move would follow."""
    landing: Landing | None
    """The card that it would be made with."""
    cost: float = 0.0
    pending: Landing | None = None
    """The card left waiting afterwards."""
    lawful_only: bool = False
    """The opening is itself a guess, and no accusation may rest on one."""
    faulty_only: bool = False
    """It forgets a fault that had stood, which only another fault may take the place of."""


def next_turns(reading: Reading, now: float, missed_cost: float) -> Iterator[Opening]:
    """The move is the next turn's, made with the card that is down, with none, or one missed."""
    step, pending = reading.step, reading.pending
    if not isinstance(step.state, UnoChess):
        if not step.decided:
            yield Opening(step, None)
        return
    missed = Landing(now, missed=True)
    if pending or (reading.sees_cards and not step.decided):
        yield Opening(step, pending)
    if step.state.ending:
        return
    if not reading.sees_cards:
        yield Opening(step, missed)
        return
    if step.card_missed:
        missed_cost = min(missed_cost, costs.CARD_MISSED_AGAIN)
    if pending and pending.time < now:
        missed_cost += costs.MOVE_AFTER_NEXT_CARD
    yield Opening(step, missed, missed_cost, pending, lawful_only=True)


def last_turn_again(reading: Reading, now: float) -> Iterator[Opening]:
    """The move takes the place of what the last turn did."""
    step, pending = reading.step, reading.pending
    landing = step.landings[0] if step.landings else None
    if step.passed:
        cost = costs.FAULT_PUT_RIGHT if step.has_stood(now) else costs.MOVE_AFTER_NEXT_CARD
        yield Opening(step.retracted(now), landing, cost, pending, lawful_only=step.decided)
    elif step.moved and (step.faults or not step.settled(now)):
        paused = now - step.time <= costs.HAND_MAY_PAUSE
        if step.has_stood(now):
            cost = costs.MOVE_AFTER_NEXT_CARD if pending else costs.FAULT_PUT_RIGHT
            if paused and step.parent and not pending:
                yield Opening(step.parent, landing, costs.FAULT_CARRIED_ON, faulty_only=True)
        elif pending:
            cost = costs.MOVE_REVISED_AFTER_NEXT_CARD
        else:
            cost = costs.MOVE_REVISED if paused else costs.MOVE_REVISED_MUCH_LATER
        yield Opening(step.retracted(now), landing, cost, pending, lawful_only=step.decided)


def after_a_pass(reading: Reading, now: float) -> Iterator[Opening]:
    """The other side moves, since a card went by unseen."""
    step, pending = reading.step, reading.pending
    if not isinstance(step.state, UnoChess) or step.decided:
        return
    missed = Landing(now, missed=True)
    passed = step.then(Turn(UNSEEN), (missed,), now)
    if not reading.sees_cards:
        yield Opening(passed, missed, costs.CARD_MISSED_AGAIN, lawful_only=True)
    elif pending:
        yield Opening(passed, pending, costs.CARD_MISSED, lawful_only=True)
        if closed := card_turns.true_discard(step, pending):
            yield Opening(closed, missed, costs.CARD_MISSED, lawful_only=True)
        for drawn in card_turns.draws(step, pending, (missed,)):
            if not drawn.faults:
                yield Opening(drawn, missed, costs.CARD_MISSED, lawful_only=True)
                break
