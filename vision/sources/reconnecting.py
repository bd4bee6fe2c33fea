"""Outlasts a pulled cable or a dropped stream, so that a game survives it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from time import monotonic

from vision.errors import VisionError
from vision.sources.base import Frame, Source

RETRY_SECONDS = 1.0


class Reconnecting(Source):
    """A live source that is opened again when it fails, once it has given a first frame.

    `while_lost` is told the cause before each attempt, in the thread that reads the frames.
    """

    live = True

    def __init__(
        self, source: Source, reopen: Callable[[], Source], while_lost: Callable[[str], None]
    ) -> None:
        self.name = source.name
        self._source = source
        self._reopen = reopen
        self._while_lost = while_lost
        self._closed = threading.Event()

    def frames(self) -> Iterator[Frame]:
        latest_time: float | None = None
        offset = 0.0
        while not self._closed.is_set():
            try:
                for frame in self._source.frames():
                    latest_time, latest_arrival = frame.time + offset, monotonic()
                    yield replace(frame, time=latest_time)
                return
            except VisionError as error:
                if latest_time is None:
                    raise
                self._reconnect(str(error))
            # The new source counts from zero, and a game's time must never run backwards.
            offset = latest_time + monotonic() - latest_arrival
        self._source.close()

    def close(self) -> None:
        self._closed.set()
        self._source.close()

    def _reconnect(self, cause: str) -> None:
        self._source.close()
        while True:
            self._while_lost(cause)
            if self._closed.wait(RETRY_SECONDS):
                return
            try:
                self._source = self._reopen()
            except VisionError:
                continue
            return
