"""What a hand does to the table for each word of a script."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from datasets.simulator.table import Table
from referee.evidence import Card
from vision.geometry import Array

_SLIDE_STEPS = 3


class Touch(NamedTuple):
    place: Array
    act: Callable[[], object] | None = None
    haste: int = 1


def trips(table: Table, word: str) -> list[list[Touch]]:
    """Each trip starts and ends in the player's lap."""
    if word == "draw":
        return [[Touch(table.draw_pile_at)]]
    if word == "bump":
        return [[Touch(table.middle_of("h4"), table.bump)]]
    if re.search(r"[a-h][1-8]$", word):
        return [_piece_touches(table, word)]
    return [[Touch(table.pile_at, act)] for act in _pile_acts(table, word)]


def _piece_touches(table: Table, word: str) -> list[Touch]:
    origin, square = word[:2], word[-2:]
    place = table.middle_of(square)
    if word[0] == "-":
        taken = word[1:].split(",")
        return [Touch(table.middle_of(each), partial(table.take_off, each), 2) for each in taken]
    if word[0] == "?":
        return [Touch(place)] * 4
    if word[0] == "!":
        return [Touch(place, partial(setattr, table.pieces[square], "fallen", True))]
    if "@" in word:
        return [Touch(place, partial(table.put, word[0], square))]
    origin = square if word[0] == "~" else origin
    piece = table.pieces[origin]

    def set_down() -> None:
        table.pieces.pop(origin, None)
        table.put(piece.letter, square)

    if word[0] == "~":
        return [Touch(place, set_down)]
    if ">" not in word:
        return [Touch(piece.place, partial(table.pieces.pop, origin)), Touch(place, set_down)]
    path = [piece.place + (place - piece.place) * (step + 1) / _SLIDE_STEPS for step in range(2)]
    sliding = (Touch(point, partial(setattr, piece, "place", point), 2) for point in path)
    return [Touch(piece.place), *sliding, Touch(place, set_down, 2)]


def _pile_acts(table: Table, word: str) -> list[Callable[[], object]]:
    pile, top = table.pile, table.pile[-1]

    def tidy() -> None:
        for laid in pile:
            laid.centre, laid.angle = table.pile_at, 0.0

    def push(by: tuple[float, float]) -> None:
        table.pile_at = table.pile_at + by
        for laid in pile:
            laid.centre = laid.centre + by

    acts: dict[str, list[Callable[[], object]]] = {
        "tidy": [tidy],
        "push": [partial(push, (0.1, 0.25))],
        "shove": [partial(push, (0, 1.3))],
        "reshuffle": [
            pile.clear,
            lambda: pile.append(replace(top, centre=table.pile_at, angle=0.1)),
        ],
        "take-back": [pile.pop],
    }
    return acts.get(word) or [partial(table.lay, Card.parse(word))]
