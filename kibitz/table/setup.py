"""What the user says about a table before the first frame, checked."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.errors import InputError
from referee.events import Start
from referee.evidence import CLASSIC_FACES, FLIP_FACES, Card
from referee.games import GAME_TITLES, new_game, require_supported

Corners = tuple[tuple[float, float], ...]
"""The board's outer corners at a1, h1, h8 and a8, in pixels."""

# Uno Chess is read against the whole classic deck: a stray 9 must be seen in order to be flagged.
_DECKS = {"uno-chess": CLASSIC_FACES, "uno": CLASSIC_FACES, "uno-flip": FLIP_FACES}
_LEAST_CORNER_AREA = 64.0  # A pixel for each square.
_FURTHEST_PIXEL = 1e6


@dataclass(frozen=True, slots=True)
class Setup:
    start: Start
    corners: Corners | None = None
    midway: bool = False
    """The starting position is to be read from the table."""

    @classmethod
    def checked(
        cls,
        game: str,
        *,
        fen: str | None = None,
        corners: Sequence[Sequence[float]] | None = None,
        players: int | None = None,
        midway: bool = False,
    ) -> Setup:
        start = Start(game=game, fen=fen)
        new_game(start)  # Refuses an unknown game or an unplayable position.
        if players not in (None, 2):
            raise InputError(f"{GAME_TITLES[game]} is for 2 players, not {players}.")
        if midway and fen:
            raise InputError("--midway reads the position from the table, so leave --fen out.")
        return cls(start, checked_corners(corners), midway)

    @property
    def deck(self) -> tuple[Card, ...] | None:
        """The faces to look for, or None in a game without cards."""
        return _DECKS.get(self.start.game)


def deck_to_read(game: str) -> tuple[Card, ...]:
    if game not in _DECKS:
        require_supported(game)
        raise InputError(f"{GAME_TITLES[game]} has no cards; choose from {', '.join(_DECKS)}.")
    return _DECKS[game]


def checked_corners(points: Sequence[Sequence[float]] | None) -> Corners | None:
    if points is None:
        return None
    try:
        corners = tuple((float(x), float(y)) for x, y in points)
    except (TypeError, ValueError):
        corners = ()
    if len(corners) != 4 or not all(math.hypot(*point) < _FURTHEST_PIXEL for point in corners):
        raise InputError("The corners must be four X,Y pairs of pixels, at a1, h1, h8 and a8.")
    turns = [_turn_at(corners[index - 2], corners[index - 1], corners[index]) for index in range(4)]
    if min(turns) < _LEAST_CORNER_AREA and max(turns) > -_LEAST_CORNER_AREA:
        raise InputError(
            "The corners do not outline a board: give them in the order a1, h1, h8, a8."
        )
    return corners


def _turn_at(before: Sequence[float], corner: Sequence[float], after: Sequence[float]) -> float:
    """The area that a corner's two sides span. It has one sign all round a convex outline."""
    return (corner[0] - before[0]) * (after[1] - corner[1]) - (corner[1] - before[1]) * (
        after[0] - corner[0]
    )
