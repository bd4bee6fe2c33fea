"""Films a script. Only resting states are rendered; arms are laid over them frame by frame.

A script is words, each one action of the hand last named:

    white, black    whose hand acts next
    R7              lay this card
    e2e4            carry a piece, taking off whatever stood there
    -e5, Q@e8       take a piece off; put one on
    ~e4             nudge a piece
    tidy, push      square the pile up; slide it a little
    take-back       pick the top card up again
    2.5s            wait
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

import numpy as np

from datasets.arms import draw_arm, lay_arm
from datasets.camera import noisy
from datasets.painting import Random
from datasets.simulator.table import FRAME_SIZE, PILE_AT, Table, middle_of
from referee.evidence import Card
from vision.geometry import Array, Image

FRAMES_PER_SECOND = 10
_PIXELS_PER_CM = 11.0
_SHOULDERS = {"white": np.array([640.0, 1050.0]), "black": np.array([420.0, -520.0])}
Touch = tuple[Array, Callable[[], object]]
"""Where the hand goes, and what it does there."""


def film(rng: Random, table: Table, script: str, pause: float = 0.7) -> Iterator[Image]:
    """`pause` is the time for which the table rests after each action, in seconds."""
    arms = {side: draw_arm(rng) for side in _SHOULDERS}
    side, scene = "white", table.picture()
    for word in script.split():
        if word in arms:
            side = word
        elif re.fullmatch(r"[0-9.]+s", word):
            yield from _held(rng, scene, float(word[:-1]))
        else:
            shoulder = _SHOULDERS[side]
            hand = lap = np.array([shoulder[0], np.clip(shoulder[1], -60, FRAME_SIZE[1] + 60)])
            for place, act in [*_touches(table, word), (None, None)]:
                goal = lap if place is None else _grip(table.in_frame(place), shoulder)
                for share in (0.1, 0.35, 0.65, 0.9, 1.0, 1.0):
                    yield _with_arm(rng, scene, arms[side], hand + (goal - hand) * share, shoulder)
                hand = goal
                if act is not None:
                    act()
                    scene = table.picture()
            yield from _held(rng, scene, pause)


def _touches(table: Table, word: str) -> list[Touch]:
    if re.fullmatch(r"([a-h][1-8]){2}", word):
        origin, target = word[:2], word[2:]
        letter = table.pieces[origin][0]
        return [
            (middle_of(origin), lambda: table.pieces.pop(origin)),
            (middle_of(target), lambda: table.put(letter, target)),
        ]
    square = word[-2:]
    if word[0] == "-":
        return [(middle_of(square), lambda: table.pieces.pop(square))]
    if word[0] == "~" or "@" in word:
        letter = table.pieces[square][0] if word[0] == "~" else word[0]
        return [(middle_of(square), lambda: table.put(letter, square))]
    if word == "take-back":
        return [(PILE_AT, table.pile.pop)]
    if word in ("tidy", "push"):
        return [(PILE_AT, lambda: _handle_pile(table, tidy=word == "tidy"))]
    return [(PILE_AT, lambda: table.lay(Card.parse(word)))]


def _handle_pile(table: Table, tidy: bool) -> None:
    for laid in table.pile:
        laid.centre, laid.angle = (PILE_AT, 0.0) if tidy else (laid.centre + 0.2, laid.angle)


def _grip(point: Array, shoulder: Array) -> Array:
    """Fingertips reach a little past what they hold."""
    return np.asarray(point + 45 * (point - shoulder) / np.linalg.norm(point - shoulder))


def _with_arm(rng: Random, scene: Image, arm: Image, tip: Array, shoulder: Array) -> Image:
    frame, (across, down) = scene.copy(), shoulder - tip
    lay_arm(frame, arm, tip + rng.normal(0, 1.5, 2), np.arctan2(-across, down), _PIXELS_PER_CM)
    return noisy(rng, frame, 2)


def _held(rng: Random, scene: Image, seconds: float) -> Iterator[Image]:
    return (noisy(rng, scene, 2) for _ in range(round(seconds * FRAMES_PER_SECOND)))
