"""Films a script. Only resting states are rendered; arms are laid over them frame by frame.

A script is words, each one action of the hand last named:

    white, black    whose hand acts next
    R7              lay this card
    e2e4            carry a piece, taking off whatever stood there
    -e5, Q@e8       take a piece off; put one on
    ~e4, ?e4        nudge a piece; hover over it
    tidy, push      square the pile up; slide it a little
    reshuffle       lift the pile, and put only its top card back
    take-back       pick the top card up again
    knock, lamp     the camera is bumped; the light changes
    2.5s            wait
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import chess
import cv2
import numpy as np

from datasets.arms import draw_arm, lay_arm
from datasets.camera import noisy
from datasets.painting import Random
from datasets.simulator.table import PILE_AT, Table
from referee.evidence import Card
from vision.geometry import Array, Image, project

_SQUARES_PER_CM = 0.2
_TRIP_SECONDS = 0.6
Touch = tuple[Array, Callable[[], object]]
"""Where the hand goes, and what it does there."""


class Film:
    def __init__(self, rng: Random, table: Table, rate: int = 10, pause: float = 0.7) -> None:
        """`pause` is the time for which the table rests after each action, in seconds."""
        self.rate = rate
        self.hand_in_the_way = False
        """Whether an arm is over the board or the pile in the latest frame."""
        self._rng, self._table, self._pause = rng, table, pause
        self._arms = {side: draw_arm(rng) for side in ("white", "black")}
        self._side, self._scene = "white", table.picture()
        self._exposure = 1.0

    def frames(self, script: str) -> Iterator[Image]:
        table, rng = self._table, self._rng
        for word in script.split():
            if word in self._arms:
                self._side = word
            elif re.fullmatch(r"[0-9.]+s", word):
                yield from self._held(float(word[:-1]))
            elif word in ("knock", "lamp"):
                relit = replace(table.webcam, lamp=int(rng.integers(2**31)))
                table.webcam = relit if word == "lamp" else table.webcam.knocked(rng)
                self._scene = table.picture()
                yield from self._held(1)
            else:
                for touches in _trips(table, word):
                    yield from self._reach(touches)
                    yield from self._held(self._pause)

    def _reach(self, touches: list[Touch]) -> Iterator[Image]:
        towards = self._table.towards(self._side)
        hand = lap = touches[0][0] + 13 * towards
        steps = round(_TRIP_SECONDS * self.rate)
        for place, act in [*touches, (lap, None)]:
            goal = place - 0.8 * towards  # Fingertips reach past what they hold.
            for step in range(1, steps + 1):
                share = np.sin(min(1.2 * step / steps, 1) * np.pi / 2) ** 2
                yield self._with_arm(hand + (goal - hand) * share, towards)
            hand = goal
            if act is not None and act() is not False:
                self._scene = self._table.picture()
        self.hand_in_the_way = False

    def _with_arm(self, tip: Array, towards: Array) -> Image:
        tip = np.minimum(tip, (np.inf, 18)) + self._rng.normal(0, 0.03, 2)  # Not behind the lens.
        at, back, beside = project(
            self._table.webcam.homography, [tip, tip + towards, tip + (1, 0)]
        )
        frame, (across, down) = self._scene.copy(), back - at
        scale = float(np.linalg.norm(beside - at)) * _SQUARES_PER_CM
        covered = lay_arm(frame, self._arms[self._side], at, np.arctan2(-across, down), scale)
        places = [PILE_AT, *map(self._table.middle_of, chess.SQUARE_NAMES)]
        x, y = project(self._table.webcam.homography, places).astype(int).T
        self.hand_in_the_way = bool(covered[y % len(covered), x % covered.shape[1]].any())
        return self._exposed(frame, 1 + 4 * self._table.webcam.flicker)

    def _held(self, seconds: float) -> Iterator[Image]:
        return (self._exposed(self._scene, 1) for _ in range(round(seconds * self.rate)))

    def _exposed(self, image: Image, wanted: float) -> Image:
        """Automatic exposure chases the arm, and the lamp flickers."""
        webcam = self._table.webcam
        self._exposure += (wanted - self._exposure) * 3 / self.rate
        gain = self._exposure + self._rng.normal(0, webcam.flicker)
        return noisy(self._rng, cv2.convertScaleAbs(image, alpha=gain), webcam.noise)


def _trips(table: Table, word: str) -> list[list[Touch]]:
    square = word[-2:]
    if re.fullmatch(r"([a-h][1-8]){2}", word):
        origin, letter = word[:2], table.pieces[word[:2]][0]
        lift = (table.middle_of(origin), lambda: table.pieces.pop(origin))
        return [[lift, (table.middle_of(square), lambda: table.put(letter, square))]]
    if word[0] == "-":
        return [[(table.middle_of(square), lambda: table.pieces.pop(square))]]
    if word[0] == "?":
        return [[(table.middle_of(square), lambda: False)] * 4]
    if word[0] == "~" or "@" in word:
        letter = table.pieces[square][0] if word[0] == "~" else word[0]
        return [[(table.middle_of(square), lambda: table.put(letter, square))]]
    return [[(PILE_AT, act)] for act in _pile_acts(table, word)]


def _pile_acts(table: Table, word: str) -> list[Callable[[], object]]:
    pile, top = table.pile, table.pile[-1]

    def rearrange() -> None:
        for laid in pile:
            laid.centre, laid.angle = (
                (PILE_AT, 0.0) if word == "tidy" else (laid.centre + 0.2, laid.angle)
            )

    if word == "reshuffle":
        return [pile.clear, lambda: pile.append(replace(top, centre=PILE_AT, angle=0.1))]
    if word == "take-back":
        return [pile.pop]
    return [rearrange if word in ("tidy", "push") else lambda: table.lay(Card.parse(word))]
