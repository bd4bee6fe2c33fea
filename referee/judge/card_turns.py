"""Turns in which no piece moves: a discard, an effect left undone, a Draw Two."""

import itertools
from collections.abc import Iterator

import chess

from referee.events import Turn
from referee.evidence import UNSEEN, Card
from referee.judge import costs
from referee.judge.landing import Landing
from referee.judge.steps import Step
from referee.uno_chess.effects import effect_of

_DRAW_TWO = Card("R", "+2")


def passes(step: Step, landing: Landing, time: float, blind: chess.Bitboard) -> Iterator[Step]:
    """The turn ended with its card alone. A move may have gone unseen on the `blind` squares."""
    unsure = blind and any(
        blind & chess.BB_SQUARES[move.from_square]
        for move in step.state.allowed_moves(landing.card)
    )
    for card, cost in landing.labels:
        if card == UNSEEN and unsure:
            cost = min(cost, costs.LABEL_SET_ASIDE_WHEN_BLIND)
        yield step.then(Turn(card), (landing,), time, cost)


def true_discard(step: Step, landing: Landing) -> Step | None:
    """The turn for a card that leaves its player nothing to do."""
    if landing.card == UNSEEN or step.state.ending:
        return None
    # On an unseen top card a pass is never flagged, yet the move may be still to come.
    if step.state.allowed_moves(landing.card):
        return None
    closed = step.then(Turn(landing.card), (landing,), landing.time)
    return None if closed.faults else closed


def draws(step: Step, landing: Landing, discards: tuple[Landing, ...]) -> Iterator[Step]:
    """The card had its player discard, and these are the discards that were seen."""
    rules = step.state.start.house_rules
    for card, cost in landing.labels:
        due = effect_of(_DRAW_TWO if card == UNSEEN else card, rules).discards
        if due < len(discards):
            continue
        unseen = due - len(discards)
        cost += costs.DISCARD_NOT_SEEN * bool(unseen) + costs.UNSEEN_DRAW_TWO * (card == UNSEEN)
        # Only the upper discard bears on the next turn, so the others need fewer labels.
        lower = [(discard.labels[0], discard.labels[-1]) for discard in discards[:-1]]
        for labels in itertools.product(*lower, discards[-1].labels):
            turn = Turn(card, discards=(UNSEEN,) * unseen + tuple(name for name, _ in labels))
            total = cost + sum(price for _, price in labels)
            if total < costs.BEAM_MARGIN:
                yield step.then(turn, (landing, *discards), discards[-1].time, total)
