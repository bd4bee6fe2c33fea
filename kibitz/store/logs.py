"""Saves a game's log as it is played, so that a crash or a flat battery loses nothing."""

from __future__ import annotations

import os
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path

from kibitz.store.home import home
from referee.log import suffix, write_log
from referee.record import Record


class SavedLog:
    """One game's file. It is made at the first event, and never replaces another game's."""

    def __init__(self, game: str, report: Callable[[str], None]) -> None:
        self.name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{game}"
        self.problem = ""
        """Why the latest change could not be saved. A game goes on regardless."""
        self._report = report
        self._path: Path | None = None
        self._written: Record | None = None

    def keep(self, record: Record) -> None:
        if record == self._written or not (record.events or self._path):
            return
        self._written = record
        folder = home() / "games"
        try:
            if self._path is None:
                self._path = _claim(folder, self.name, suffix(record))
                self._report(f"Saving the log in {self._path}")
            _write_whole(self._path, write_log(record))
        except OSError as error:
            problem = f"The log cannot be saved in {folder}: {error.strerror or error}."
            if not self.problem:
                self._report(problem)
            self.problem = f"{problem} Download it before you stop."
        else:
            self.problem = ""


def _claim(folder: Path, name: str, ending: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}{ending}"
    numbers = count(2)
    while True:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            path = folder / f"{name}-{next(numbers)}{ending}"
        else:
            return path


def _write_whole(path: Path, text: str) -> None:
    """A reader, or a crash, finds the old text or the new and never a part."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
