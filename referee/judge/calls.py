"""Weaving "uno" and "catch" into a reading by their times, so that they outlive re-readings."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import chess

from referee.events import Call, CallKind, Event
from referee.game import BoardGameState
from referee.judge import costs
from referee.judge.steps import Step
from referee.uno_chess import UnoChess, house_rules


class Heard(NamedTuple):
    kind: Literal["uno", "catch"]
    time: float


@dataclass(slots=True)
class Woven:
    state: BoardGameState
    events: list[Event] = field(default_factory=list)
    call_due_at: float | None = None
    """Set while the last turn's call is not yet made, and not yet late."""

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.state = self.state.apply(event)


@dataclass(slots=True)
class Calls:
    listening: bool
    heard: list[Heard] = field(default_factory=list)

    def weave(self, last: Step, next_card: float | None, now: float, *, finished: bool) -> Woven:
        """The events up to `last`. `next_card` is when the card after it landed, if one has."""
        chain = last.chain()
        plain = next((i for i, step in enumerate(chain) if step.call_due), len(chain))
        woven = Woven(chain[plain - 1].state, [step.event for step in chain[1:plain] if step.event])
        unused = list(self.heard)
        for index in range(plain, len(chain)):
            step = chain[index]
            assert step.event is not None
            woven.add(step.event)
            state = woven.state
            if not step.turn or not isinstance(state, UnoChess) or state.calls.missed_by is None:
                continue
            following = next((later for later in chain[index + 1 :] if later.turn), None)
            window = _Window(
                opens=_alone_since(chain[:index], state.calls.missed_by),
                acted=step.landings[-1].time if step.landings and not step.moved else step.time,
                next_card=following.opened if following else next_card,
                next_turn=following.time if following else math.inf,
            )
            kind = self._answer(window, unused)
            if kind is None and now < window.due:
                woven.call_due_at = window.due
                # The rules would end the game at once under `auto-catch`, with time still to call.
                if finished or house_rules.AUTO_CATCH in state.start.house_rules:
                    kind = "uno?"
            if kind is not None:
                woven.add(Call(kind))
            if woven.state.ending and woven.state.ending.reason == "caught":
                return woven
        self._add_early_call(woven, chain, unused)
        return woven

    def _answer(self, window: _Window, unused: list[Heard]) -> CallKind | None:
        for call in unused:
            if call.kind == "uno" and window.opens <= call.time <= window.next_turn:
                unused.remove(call)
                return "uno-late" if self.listening and call.time > window.due else "uno"
            if call.kind == "catch" and window.can_catch(call.time):
                return "catch"
        return None if self.listening else "uno?"

    def _add_early_call(self, woven: Woven, chain: Sequence[Step], unused: list[Heard]) -> None:
        """A call counts from the capture, before its player's turn is in the record."""
        state = woven.state
        if not unused or not isinstance(state, UnoChess) or state.calls.missed_by is not None:
            return
        if state.owes_uno(state.board.turn):
            opens = _alone_since(chain, state.board.turn)
            if any(call.kind == "uno" and call.time >= opens for call in unused):
                woven.add(Call("uno"))


class _Window(NamedTuple):
    opens: float
    acted: float
    next_card: float | None
    next_turn: float

    @property
    def closes(self) -> float:
        return math.inf if self.next_card is None else self.next_card

    @property
    def due(self) -> float:
        return min(self.acted + costs.CALL_GRACE, self.closes)

    def can_catch(self, time: float) -> bool:
        return self.due <= time < self.closes


def _alone_since(chain: Sequence[Step], colour: chess.Color) -> float:
    """From when a call counts for this side's coming turn."""
    every_turn = house_rules.UNO_EVERY_TURN in chain[0].state.start.house_rules
    since = chain[-1].time
    for step in reversed(chain):
        if step.state.board.occupied_co[colour].bit_count() > 1:
            break
        since = step.time
        if every_turn and step.turn:
            return step.opened
    return since - costs.CAMERA_LAG
