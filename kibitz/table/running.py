"""A table being refereed while people watch."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from kibitz.store.logs import SavedLog
from kibitz.table.asking import Asking
from kibitz.table.picture import Picture
from kibitz.table.pipeline import Pipeline
from kibitz.table.setup import Setup
from kibitz.table.snapshots import with_game, with_sight
from referee.errors import InputError
from referee.log import suffix, write_log
from vision.errors import VisionError
from vision.sources import Frame, Reconnecting, Source, paced
from webui.table import Answer, Command, Notice, Snapshot, Status

# Windows cannot interrupt a wait with Ctrl+C, so waits are kept short.
_IDLE_SECONDS = 0.2


class RunningTable:
    """The dashboard's `Table`. Only the thread in `run` writes; others read and queue commands."""

    def __init__(
        self,
        open_source: Callable[[], Source],
        setup: Setup,
        *,
        simulated: bool = False,
        report: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._open_source = open_source
        self._setup = setup
        self._simulated = simulated
        self._report = report
        self._commands: queue.SimpleQueue[Command | Answer] = queue.SimpleQueue()
        self._asking = Asking()
        self._stopping = threading.Event()
        self._changed = threading.Condition()
        self._snapshot = Snapshot()
        self._picture: Picture | None = None
        self._time = 0.0
        self._ended = False
        self._failure = ""
        self._source = self._open()
        # Nobody can press UNO for a game that was played some other day.
        self._listening = self._source.live or simulated
        try:
            self._begin_game()
        except BaseException:
            self._source.close()
            raise

    # For the dashboard's threads

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def wait(self, version: int, timeout: float) -> Snapshot:
        with self._changed:
            self._changed.wait_for(lambda: self._snapshot.version != version, timeout)
            return self._snapshot

    def picture(self) -> bytes | None:
        return self._picture.jpeg if self._picture else None

    def send(self, command: Command | Answer) -> None:
        self._commands.put(command)

    def log(self) -> tuple[str, str]:
        name, record = self._log
        return name + suffix(record), write_log(record)

    def stop(self) -> None:
        """Release the source and let `run` return."""
        self._stopping.set()
        self._source.close()

    # The writing thread

    def run(self) -> None:
        """Referee until `stop`. A source that shows no game at all raises its error instead."""
        while not self._stopping.is_set():
            with self._source:
                restart = self._play() or self._wait_for_new_game()
            if restart:
                self._source = self._open()
                self._begin_game()

    def _open(self) -> Source:
        source = self._open_source()
        if source.live:
            return Reconnecting(source, self._open_source, self._while_lost)
        return paced(source)

    def _begin_game(self) -> None:
        self._pipeline = Pipeline(self._setup, listening=self._listening)
        self._saved = SavedLog(self._setup.start.game, self._report)
        self._ended = False
        self._publish()

    def _play(self) -> bool:
        """Follow the source to its end. True if a recording is to start again before that."""
        self._failure = ""
        try:
            for frame in self._source.frames():
                if self._obey_commands():
                    return True
                self._take(frame)
            if self._stopping.is_set():
                return False
            self._pipeline.finish(self._source.name)
        except (InputError, VisionError) as error:
            if not (self._pipeline.saw_table and self._snapshot.turns):
                raise
            self._failure = str(error)
            self._report(self._failure)
        else:
            self._report("The recording has ended. The page stays up until Ctrl+C.")
        self._ended = True
        self._publish()
        return False

    def _take(self, frame: Frame) -> None:
        self._picture, self._time, self._failure = Picture(frame.image), frame.time, ""
        self._pipeline.take(frame)
        self._publish()

    def _obey_commands(self) -> bool:
        """True if a recording is to start again."""
        while not self._commands.empty():
            command = self._commands.get()
            if isinstance(command, Answer):
                self._asking.pass_on(command, self._pipeline.judge)
            elif command != "new-game":
                if self._listening:
                    self._pipeline.judge.call(command, self._time)
            elif self._source.live:
                self._begin_game()
            else:
                return True
        return False

    def _while_lost(self, cause: str) -> None:
        if not self._failure:
            self._failure = f"{cause} The game goes on when the picture is back."
            self._report(self._failure)
        self._obey_commands()
        self._publish()

    def _wait_for_new_game(self) -> bool:
        while not self._stopping.is_set():
            with suppress(queue.Empty):
                if self._commands.get(timeout=_IDLE_SECONDS) == "new-game":
                    return True
        return False

    def _publish(self) -> None:
        view = self._pipeline.judge.view()
        self._log = self._saved.name, view.record
        # With the pile never in view, every move would be saved as a fault.
        if self._pipeline.saw_table and not self._simulated:
            self._saved.keep(view.record)

        snapshot = Snapshot(
            version=self._snapshot.version,
            source=self._source.name,
            live=self._source.live,
            simulated=self._simulated,
            listening=self._listening and not self._ended,
            question=self._asking.view_of(None if self._ended else view.question),
            picture_size=self._picture.size if self._picture else None,
        )
        snapshot = with_game(snapshot, view, in_play=not self._ended)
        snapshot = with_sight(snapshot, self._pipeline.observer)
        if self._saved.problem:
            snapshot = replace(snapshot, notices=(*snapshot.notices, Notice(self._saved.problem)))
        if self._failure or self._ended:
            status: Status = "failed" if self._failure else "finished"
            snapshot = replace(snapshot, status=status, status_message=self._failure)

        if snapshot != self._snapshot:
            with self._changed:
                self._snapshot = replace(snapshot, version=snapshot.version + 1)
                self._changed.notify_all()
