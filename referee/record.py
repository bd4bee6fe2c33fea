"""A whole game: its start and its events. Everything shown derives from these."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from referee.events import Event, Start
from referee.game import BoardGameState
from referee.games import new_game


@dataclass(frozen=True, slots=True)
class Record:
    start: Start
    events: tuple[Event, ...] = ()

    def replay(self) -> BoardGameState:
        """The state after the last event."""
        state = new_game(self.start)
        for event in self.events:
            state = state.apply(event)
        return state

    def steps(self) -> Iterator[tuple[BoardGameState, Event, BoardGameState]]:
        """Each event, between the states before and after it."""
        before = new_game(self.start)
        for event in self.events:
            after = before.apply(event)
            yield before, event, after
            before = after
