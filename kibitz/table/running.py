"""A table being refereed while people watch."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import IO

from kibitz.games.shelf import game_named
from kibitz.games.views import card_view
from kibitz.table import supplies
from kibitz.table.feed import Feed, News
from kibitz.table.inbox import Inbox
from kibitz.table.obeying import obey
from kibitz.table.showing import Showing
from kibitz.table.snapshots import Snapshots
from kibitz.table.state import Origin, TableState
from kibitz.teaching.photos import cards_in_photo
from referee.errors import InputError
from referee.log import suffix, write_log
from referee.log.turn_text import read_card
from referee.record import keeping_steps
from vision.errors import VisionError
from vision.sources.pushed import Pushed
from webui.cards import CardView
from webui.coaching import HandView
from webui.commands import Command, Side
from webui.right_of_way import judging
from webui.table import Choices, Snapshot

# Also how soon Ctrl+C is noticed on Windows, where it cannot interrupt a wait.
_TICK_SECONDS = 0.1
_STOPPED = (
    "This table has stopped, through a fault in Kibitz. "
    "Start Kibitz again, and continue the game from the library."
)


class RunningTable:
    """The dashboard's `Table`. Only the thread in `run` writes; the others hand it their work."""

    def __init__(self, origin: Origin) -> None:
        self._inbox, self._showing, self._snapshots = Inbox(), Showing(), Snapshots()
        self._state = TableState(origin, self._deliver)
        self._advance()

    # For the dashboard's threads

    def snapshot(self) -> Snapshot:
        return self._showing.snapshot

    def wait(self, version: int, timeout: float) -> Snapshot:
        return self._showing.wait(version, timeout)

    def picture(self, *, full: bool = False) -> bytes | None:
        if (picture := self._state.picture) is None:
            return None
        return picture.full_jpeg if full else picture.jpeg

    def photo(self, number: int) -> bytes | None:
        return self._state.sitting.album.jpeg(number)

    def choices(self, turn: int | None, card: str | None) -> Choices:
        record = self._log[1]
        return game_named(record.start.game).choices(record, turn, card)

    def log(self) -> tuple[str, str]:
        name, record = self._log
        game, ended = game_named(record.start.game), record.replay().ending is not None
        return name + suffix(record), game.handed_out(write_log(record), ended=ended)

    def send(self, command: Command) -> None:
        self._inbox.ask(lambda: obey(self._state, command))

    def take_picture(self, jpeg: bytes) -> None:
        if self._state.supply.kind not in ("browser", "phone"):
            raise InputError("This table is using another source.")
        if isinstance(source := self._state.feed.source, Pushed):
            try:
                source.push(jpeg)
            except VisionError as error:
                raise InputError(str(error)) from None

    def take_sound(self, samples: bytes, sender: str) -> None:
        self._state.microphone.hear(samples, sender)

    def take_video(self, name: str, content: IO[bytes]) -> None:
        supply = supplies.uploaded(name, content)
        self._inbox.ask(lambda: self._state.use(supply))

    def hand(self, side: Side, holder: str) -> HandView:
        hands = self._state.sitting.presenter.hands
        return (hands and hands.view(side == "white", holder)) or HandView(side)

    def enter_hand(self, side: Side, holder: str, cards: Sequence[str]) -> None:
        held = [read_card(code) for code in cards]
        self._inbox.ask(
            lambda: self._state.sitting.presenter.enter_hand(side == "white", holder, held)
        )

    def read_hand(self, jpeg: bytes) -> tuple[CardView, ...]:
        return tuple(map(card_view, cards_in_photo(jpeg, self._log[1].start)))

    def stop(self) -> None:
        """Release the source and let `run` return."""
        self._inbox.close()
        self._state.feed.stop()

    # The writing thread

    def run(self) -> None:
        """Referee until `stop`. A required source that shows no game raises its error instead."""
        state = self._state
        try:
            state.feed.start()
            with keeping_steps():
                while not self._inbox.closed:
                    self._inbox.serve(_TICK_SECONDS, self._advance)
                    if state.fatal:
                        raise state.fatal
        finally:
            self.stop()
            state.sitting.presenter.leave()
            state.feed.join()
            state.supply.release()

    def show_stopped(self) -> None:
        """Once `run` has failed. Its game is let go, so that another table may take it up."""
        last = replace(self.snapshot(), status="failed", status_message=_STOPPED)
        self._showing.show(replace(last, library_id=None, question=None))

    def _deliver(self, feed: Feed, news: News) -> None:
        with judging(), suppress(InputError):  # The table has closed.
            self._inbox.ask(lambda: self._state.receive(feed, news))

    def _advance(self) -> None:
        self._state.tick()
        self._publish()

    def _publish(self) -> None:
        state = self._state
        sitting = state.sitting
        # In this order, so that a turn is on the disk before it is shown.
        sitting.save(state.settings)
        self._log = sitting.saved.name, sitting.record(state.settings)
        self._showing.show(self._snapshots.of(state))
        sitting.save_layout()
        sitting.save_photos()
