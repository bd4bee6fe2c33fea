"""Laying out numbered turns and comments in lines."""

from __future__ import annotations

import chess

_WIDTH = 79  # PGN's limit. A comment is never broken, so a long one exceeds it.


class Movetext:
    def __init__(self, first_number: int) -> None:
        self._items: list[str] = []
        self._next_number = first_number
        self._awaits_black = False
        self._after_comment = False

    def add_turn(self, side: chess.Color, word: str) -> None:
        if side == chess.WHITE or not self._awaits_black:
            word = f"{self._next_number}{'.' if side == chess.WHITE else '...'} {word}"
            self._next_number += 1
        elif self._after_comment:
            word = f"{self._next_number - 1}... {word}"
        self._awaits_black = side == chess.WHITE
        self.add(word)

    def add(self, item: str) -> None:
        self._items.append(item)
        self._after_comment = item.startswith("{")

    def closed_with(self, result: str) -> str:
        lines: list[str] = []
        for item in (*self._items, result):
            if lines and len(lines[-1]) + 1 + len(item) <= _WIDTH:
                lines[-1] += " " + item
            else:
                lines.append(item)
        return "\n".join(lines) + "\n"
