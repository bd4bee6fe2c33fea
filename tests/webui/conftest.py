"""A real server on loopback, in front of a table that the test controls."""

import queue
import threading
from dataclasses import replace

import pytest

from webui.server import Server
from webui.table import CardView, Snapshot


class StagedTable:
    def __init__(self):
        self.commands = queue.Queue()
        self.jpeg = None
        self.log_name = "game.kibitz"
        self._changed = threading.Condition()
        self._snapshot = Snapshot(
            game="Uno Chess",
            source="camera 0",
            status="watching",
            fen="rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
            side_on_turn="white",
            top_card=CardView("R5", "red 5"),
        )

    def show(self, **changes):
        with self._changed:
            self._snapshot = replace(self._snapshot, version=self._snapshot.version + 1, **changes)
            self._changed.notify_all()

    def snapshot(self):
        return self._snapshot

    def wait(self, version, timeout):
        with self._changed:
            self._changed.wait_for(lambda: self._snapshot.version != version, timeout)
            return self._snapshot

    def picture(self):
        return self.jpeg

    def send(self, command):
        self.commands.put(command)

    def log(self):
        return self.log_name, '[White "Zoë"]\n\n1. R2:e4 *\n'


@pytest.fixture
def table():
    return StagedTable()


@pytest.fixture
def server(table, monkeypatch):
    monkeypatch.setattr("webui.events.HEARTBEAT_SECONDS", 0.05)
    with Server(table) as server:
        yield server
