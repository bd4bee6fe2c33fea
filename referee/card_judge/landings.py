"""What a change to the discard pile may have been."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from referee.card_judge import costs
from referee.card_judge.endings import going_on
from referee.card_judge.first_cards import as_first_card, first_card_goes_back
from referee.card_judge.reading import Reading
from referee.card_judge.take_backs import in_place_of_a_fault, taken_back
from referee.card_judge.turns import laying, taken
from referee.events import SetTopCard, Turn
from referee.evidence import UNSEEN, Card, PileEvidence, Reach
from referee.uno.deck import FLIP
from referee.uno.events import CardTurn, Gap

_MOST_CARDS = 3


def after_landing(reading: Reading, reach: Reach, pile: PileEvidence) -> Iterator[Reading]:
    chances = dict(sorted(pile.top.items(), key=lambda item: -item[1])[:_MOST_CARDS])
    if not reading.state.turn_count:
        for card, chance in chances.items():
            yield from as_first_card(reading.plus(costs.of(chance)), card, reach)
        if not reading.has_first_card:
            return
        reading = reading.plus(costs.PLAYING_ON_IT * first_card_goes_back(reading))
    elif reach.first_sight and _was_clearing_up(reading, pile):
        yield from (reading.begun_with(str(card)).plus(costs.of(p)) for card, p in chances.items())
    yield from _no_card_laid(reading, reach, pile)
    if not reading.state.turn_count and pile.landed < 0.5:
        reading = reading.plus(costs.STILL_DEALING)
    lost = reading.recent_troubles >= costs.LOST_AFTER - 1
    misread = math.exp(-(costs.MISREAD_WHEN_LOST if lost else costs.MISREAD))
    unread = chances.pop(UNSEEN, 0.0)
    for card, chance in (*chances.items(), (UNSEEN, unread + misread)):
        seen = reading.plus(costs.of(chance))
        for option in () if seen.is_hopeless else _showing(seen, card, reach, pile):
            yield option.troubled() if card == UNSEEN else option


def _was_clearing_up(reading: Reading, pile: PileEvidence) -> bool:
    """A few cards landed anyhow, and the pile went for as long as a deal: the last round's."""
    dealt_since = costs.DEALING_SECONDS < pile.unwatched < math.inf
    few = bool(reading.troubles) and reading.state.turn_count <= costs.LOST_WITHIN_TURNS
    same = pile.top.get(reading.state.table.top, 0.0) > 0.5
    return dealt_since and few and not same and reading.all_seen


def _no_card_laid(reading: Reading, reach: Reach, pile: PileEvidence) -> Iterator[Reading]:
    state, place = reading.state, reading.last_place
    anyone = reading.plus(0.0 if reach.first_sight else reading.seats.cost_of_anyone(reach.bearing))
    # The same card as before is no news, even if the players have since named it otherwise.
    as_before = max(pile.landed, pile.taken_back) < 0.5 and not reach.first_sight
    same = 1.0 if as_before else pile.top.get(reading.on_the_pile, 0.0)
    step = None if place is None else reading.steps[place]
    entered_at = step.time if step and not step.seen and step.time is not None else -math.inf
    ahead = reach.time - entered_at < costs.ENTERED_AHEAD_SECONDS
    if ahead:
        # The players entered this card before the camera had a clear look at it.
        yield anyone.plus(costs.of(same + pile.top.get(UNSEEN, 0.0)))
    elif same:
        tidied = anyone if reach.first_sight else replace(anyone, handled_at=reach.time)
        yield tidied.plus(costs.of(same) + costs.of(max(1 - pile.landed, pile.taken_back)))
    if state.ending:
        yield anyone.plus(costs.CLEARING_UP)


def _showing(reading: Reading, card: Card, reach: Reach, pile: PileEvidence) -> Iterator[Reading]:
    """The ways in which this card may have come to be on top."""
    state = reading.state
    differs = card not in (reading.on_the_pile, UNSEEN)
    if differs and not state.ending:
        other = reading.then(SetTopCard(card)).plus(_cost_of_another_top(reading, reach, pile))
        yield replace(other, counted=False).troubled()
    yield from taken_back(reading, card, reach, pile)
    yield from _turned_up(reading, card, reach)
    landed = pile.landed * differs if reach.first_sight else pile.landed
    reading = reading.plus(costs.of(landed) + costs.NOT_YET_TURNED_OVER * reading.awaits_turning)
    turn = laying(state, card, bool(reach.icon))
    for each in going_on(reading) if state.ending else [reading]:
        yield from _laid(each, turn, reach, pile)


def _cost_of_another_top(reading: Reading, reach: Reach, pile: PileEvidence) -> float:
    """A card that nobody saw laid may be a wrong one, so nobody is held to it."""
    if reach.first_sight:
        return costs.OTHER_TOP_CARD_AFTER_A_BREAK
    before_a_gap = False  # A saved round does not say who named the card, but it keeps its gaps.
    for event, _, seen, _ in reversed(reading.steps):
        before_a_gap |= event == Gap()
        if isinstance(event, SetTopCard) and event.card != UNSEEN and (seen or before_a_gap):
            return costs.OTHER_TOP_CARD_AGAIN * (1 - pile.taken_back)
        if isinstance(event, Turn) and event.card:
            break
    return costs.OTHER_TOP_CARD


def _laid(reading: Reading, turn: CardTurn, reach: Reach, pile: PileEvidence) -> Iterator[Reading]:
    if reading.state.ending and reading.state.winner not in reading.state.table.unsure:
        # The losers throw their cards on the pile too, but not one by one and lawfully.
        if not reach.first_sight and turn.card != UNSEEN:
            yield from taken(reading, turn, reach)
    elif not reach.first_sight:
        yield from taken(reading, turn, reach)
        yield from _after_an_unseen_card(reading, turn, reach, pile)
        yield from in_place_of_a_fault(reading, turn, reach)
    else:
        options = [*taken(reading, turn, reach), *in_place_of_a_fault(reading, turn, reach)]
        yield from (option for option in options if not option.faults)


def _after_an_unseen_card(
    reading: Reading, turn: CardTurn, reach: Reach, pile: PileEvidence
) -> Iterator[Reading]:
    hidden = pile.unwatched > costs.HIDDEN_SECONDS
    cost = costs.UNSEEN_CARD_WHILE_HIDDEN if hidden else costs.UNSEEN_CARD
    if turn.card != UNSEEN and not reading.plus(cost).is_hopeless:
        missed = reading.then(CardTurn(UNSEEN), reach.time).plus(cost).troubled()
        yield from () if missed.state.ending else taken(missed, turn, reach)


def _turned_up(reading: Reading, card: Card, reach: Reach) -> Iterator[Reading]:
    state, place = reading.state, reading.last_place
    table, handled = state.table, replace(reading, handled_at=reach.time)
    if reading.awaits_turning and place is not None and state.latest:
        if not table.is_wrong_side(card):
            turned = handled.with_turn_at(place, replace(state.latest, turned_up=card))
            yield turned.plus(reading.seats.cost_of_anyone(reach.bearing))
    elif table.is_wrong_side(card) and not state.ending:
        # The pile was turned over before the Flip could be read, and only one Flip would match.
        flip = CardTurn(Card(table.colour, FLIP), turned_up=card) if table.colour else None
        for option in taken(handled.plus(costs.UNSEEN_FLIP), flip or CardTurn(UNSEEN), reach):
            yield option if flip else option.then(SetTopCard(card))
