"""A whole game: its start and its events. Everything shown derives from these."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar, cast

from referee.events import Event, Start
from referee.game import BoardGameState, GameState
from referee.games import begin

if TYPE_CHECKING:
    import typing_extensions

    _State = typing_extensions.TypeVar(
        "_State", bound=GameState, default=BoardGameState, covariant=True
    )
else:
    _State = TypeVar("_State")  # It takes a default only from Python 3.13.

_Step: TypeAlias = tuple[GameState, Event, GameState]
_kept: ContextVar[dict[Start, list[_Step]] | None] = ContextVar("kept steps", default=None)
_MOST_GAMES_KEPT = 3


@contextmanager
def keeping_steps() -> Iterator[None]:
    """In here, a record is replayed only from where it leaves the last one with its start.

    A live table replays its game several times for each ruling. It is not the default, because
    python-chess changes a board while reading it, so that threads cannot share a state.
    """
    token = _kept.set({})
    try:
        yield
    finally:
        _kept.reset(token)


@dataclass(frozen=True, slots=True)
class Record(Generic[_State]):
    """In annotations, a bare `Record` is a game on a chess board, and `AnyRecord` any game."""

    start: Start
    events: tuple[Event, ...] = ()

    def opening(self) -> _State:
        """The state before the first event."""
        return cast(_State, begin(self.start))

    def replay(self) -> _State:
        """The state after the last event."""
        last = deque(self.steps(), maxlen=1)
        return last[0][2] if last else self.opening()

    def steps(self) -> Iterator[tuple[_State, Event, _State]]:
        """Each event, between the states before and after it."""
        kept = _kept.get()
        known = cast("list[tuple[_State, Event, _State]]", self._known_steps(kept or {}))
        yield from known
        before = known[-1][2] if known else self.opening()
        for event in self.events[len(known) :]:
            after = before.apply(event)
            if kept is not None:
                known.append((before, event, after))
                kept[self.start] = cast("list[_Step]", known)
            yield before, event, after
            before = after

    def _known_steps(self, kept: dict[Start, list[_Step]]) -> list[_Step]:
        if len(kept) > _MOST_GAMES_KEPT:
            del kept[next(iter(kept))]
        pairs = zip(kept.get(self.start, ()), self.events, strict=False)
        return [step for step, _ in takewhile(lambda pair: pair[0][1] == pair[1], pairs)]


AnyRecord: TypeAlias = Record[GameState]
