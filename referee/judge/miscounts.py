"""Cards that the deck cannot hold: one copy too many is only as sure as each earlier one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from referee.events import Turn
from referee.evidence import UNSEEN, Card
from referee.judge import costs
from referee.uno_chess import UnoChess

if TYPE_CHECKING:
    from referee.judge.steps import Step


def cards_of(turn: Turn) -> list[Card]:
    return [card for card in turn.cards if card != UNSEEN]


def cost_of_miscount(step: Step, turn: Turn) -> float:
    assert isinstance(step.state, UnoChess)
    known = all(str(card) in step.state.count.deck for card in cards_of(turn))
    return costs.CARD_USED_UP if known else costs.CARD_NEVER_IN_DECK


def used_up_in_doubt(step: Step, turn: Turn) -> set[Card]:
    """The turn's cards that have run out only if an unsure label was right."""
    assert isinstance(step.state, UnoChess)
    count, cards = step.state.count, cards_of(turn)
    spent = (c for c in cards if str(c) in count.deck and count.copies_left(c) < cards.count(c))
    return {card for card in spent if _was_unsure(card, step.backwards())}


def _was_unsure(card: Card, steps: Iterable[Step]) -> bool:
    for step in steps:
        if step.turn and card in cards_of(step.turn):
            surest = max((landing.chances.get(card, 0.0) for landing in step.landings), default=0)
            if surest < costs.SURE_LABEL:
                return True
        elif step.parent is None and step.state.start.first_card == card:
            return True  # No turn has borne its label out.
    return False
