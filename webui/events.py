"""Pushes each new snapshot to open pages, as server-sent events."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator
from dataclasses import asdict

from flask import Response
from werkzeug.exceptions import ServiceUnavailable

from webui.table import Snapshot, Table

MAX_STREAMS = 16
# Only a write shows that a reader has gone, so this is also how soon its place is freed.
HEARTBEAT_SECONDS = 1.0


class EventStreams:
    """The open streams of one table. Each holds a server thread, so they are counted."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._places = threading.BoundedSemaphore(MAX_STREAMS)
        self._ending = threading.Event()

    def open(self) -> Response:
        if not self._places.acquire(blocking=False):
            raise ServiceUnavailable(f"{MAX_STREAMS} pages are open already.", retry_after=2)
        response = Response(self._events(), mimetype="text/event-stream")
        response.call_on_close(self._places.release)
        return response

    def end_all(self) -> None:
        self._ending.set()

    def _events(self) -> Iterator[str]:
        snapshot = self._table.snapshot()
        yield _state_event(snapshot)
        while not self._ending.is_set():
            sent = snapshot.version
            snapshot = self._table.wait(sent, HEARTBEAT_SECONDS)
            # An event rather than a comment, which a page's script would never see.
            yield _event("heartbeat", {}) if snapshot.version == sent else _state_event(snapshot)


def _state_event(snapshot: Snapshot) -> str:
    return _event("state", asdict(snapshot))


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
