"""One game's observer and judge, joined."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from kibitz.table.midway import Midway
from kibitz.table.setup import Setup
from referee.errors import InputError
from referee.evidence import Observation
from referee.games import new_game
from referee.judge import Judge, placement_of
from vision.observer import Observer
from vision.sources import Frame

# The judge shows a flag only once it has stood for a moment. A photo's must show while that photo
# is up, so the table counts as having rested this long in it.
_PHOTO_STOOD_SECONDS = 4.5


class Pipeline:
    """Takes frames in order, from one thread."""

    def __init__(self, setup: Setup, *, listening: bool) -> None:
        self._listening = listening
        self._midway = Midway(setup) if setup.midway else None
        self._begin(setup)
        self._needs_pile = setup.deck is not None
        self._saw_board = False
        self._saw_pile = False

    def take(self, frame: Frame) -> None:
        if self._midway:
            if (setup := self._midway.found_in(frame)) is None:
                return
            self._midway = None
            self._begin(setup)
        self._pass_on(self.observer.look(frame))
        self.judge.tick(frame.time + (_PHOTO_STOOD_SECONDS if frame.at_rest else 0.0))

    def finish(self, source_name: str) -> None:
        """End the game with its source. Raises `InputError` if no game was ever in view."""
        if self._midway:
            raise InputError(
                f"No board at rest, with both kings on it, was found in {source_name}."
            )
        self._pass_on(self.observer.finish())
        if self.observer.awaits_set_up or (self._saw_board and not self.judge.has_begun):
            raise InputError(
                f"The board in {source_name} never shows the starting position. "
                "Give another with --fen, or try --midway; check --corners if you gave them."
            )
        if not self._saw_board:
            raise InputError(
                f"No chess board was found in {source_name}. "
                "If there is one, --corners can say where."
            )
        if not self.saw_table:
            raise InputError(
                f"No discard pile was found in {source_name}. "
                "If it shows plain chess, add --game chess."
            )
        self.judge.finish()

    @property
    def saw_table(self) -> bool:
        """Whether everything that this game is played with has been seen."""
        return self._saw_board and (self._saw_pile or not self._needs_pile)

    def _begin(self, setup: Setup) -> None:
        self.judge = Judge(setup.start, listening=self._listening, midway=setup.midway)
        self.observer = Observer(
            placement_of(new_game(setup.start).board),
            deck=setup.deck,
            corners=None if setup.corners is None else np.array(setup.corners, np.float32),
        )

    def _pass_on(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            self._saw_board |= observation.board is not None
            self._saw_pile |= observation.pile is not None
            self.judge.observe(observation)
            self.observer.learn(self.judge.lessons())
