"""Events, with the game that they lead to."""

from __future__ import annotations

from dataclasses import dataclass, replace

import chess

from referee.events import Event, Turn
from referee.evidence import Card
from referee.game import Flag
from referee.less_chess import moves
from referee.less_chess.state import LessChess
from referee.record import Record


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    events: tuple[Event, ...]
    state: LessChess

    @classmethod
    def of(cls, record: Record[LessChess]) -> Line:
        return cls(record.events, record.replay())

    @property
    def record(self) -> Record[LessChess]:
        return Record(self.state.start, self.events)

    @property
    def turns(self) -> list[Turn]:
        return [event for event in self.events if isinstance(event, Turn)]

    @property
    def played(self) -> list[tuple[chess.Color, Turn]]:
        """Each turn, with the side that took it."""
        return [
            (moves.mover_of(before.board, turn.move) if turn.move else before.board.turn, turn)
            for before, turn, _ in self.record.steps()
            if isinstance(turn, Turn)
        ]

    def then(self, *events: Event) -> Line:
        state = self.state
        for event in events:
            state = state.apply(event)
        return Line(self.events + events, state)

    def with_events(self, events: tuple[Event, ...]) -> Line:
        return Line.of(Record(self.state.start, events))

    def with_event(self, index: int, event: Event) -> Line:
        return self.with_events((*self.events[:index], event, *self.events[index + 1 :]))

    def place_of(self, number: int) -> int:
        """Of that turn, among the events."""
        return [at for at, event in enumerate(self.events) if isinstance(event, Turn)][number - 1]

    def without_card(self, number: int) -> Line:
        return self.with_events(self.events_without_card(number))

    def events_without_card(self, number: int) -> tuple[Event, ...]:
        """As though that turn had had none."""
        index, cardless = self.place_of(number), replace(self.turns[number - 1], card=None)
        return (*self.events[:index], cardless, *self.events[index + 1 :])

    def flags_since(self, earlier: Line) -> list[Flag]:
        known = {(flag.turn, flag.code) for flag in earlier.state.flags}
        return [flag for flag in self.state.flags if (flag.turn, flag.code) not in known]


def last_card(played: list[tuple[chess.Color, Turn]], side: chess.Color) -> Card | None:
    return next((turn.card for by, turn in reversed(played) if by == side and turn.card), None)
