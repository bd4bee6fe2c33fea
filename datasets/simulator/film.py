"""Films a script. Only resting states are rendered; arms are laid over them frame by frame.

A script is words, each one action of the hand last named:

    white, black    whose hand acts next
    R7, draw        lay this card; reach for the draw pile
    e2e4, e2>e4     carry a piece, taking off whatever stood there; slide it
    -e5,d4  Q@e8    take pieces off; put one on
    ~e4, ?e4, !e4   nudge a piece or stand it up; hover over it; knock it over
    tidy            square the pile up
    push, shove     slide the pile a little; by most of a card's length
    reshuffle       lift the pile, and put only its top card back
    take-back       pick the top card up again
    bump            the board is pushed, with its pieces
    knock, lamp     the camera is bumped; the light changes
    block, unblock  someone stands in front of the camera; they leave
    hurry           the next hand sets out while the last is still leaving
    2.5s            wait
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import chess
import numpy as np

from datasets.arms import draw_arm, lay_arm
from datasets.camera import noisy
from datasets.painting import Random, any_colour, as_bytes, clouds
from datasets.simulator.handling import Touch, trips
from datasets.simulator.table import Table
from vision.geometry import Array, Image, project

_SQUARES_PER_CM = 0.2
_TRIP_SECONDS = 0.6
_LAP = 13
_NEAREST_TO_LENS = 8
Pose = tuple[str, Array]
"""Whose hand, and where its fingertips are."""


class Film:
    def __init__(self, rng: Random, table: Table, rate: int = 10, pause: float = 0.7) -> None:
        """`pause` is the time for which the table rests after each action, in seconds."""
        self.rate, self.table = rate, table
        self.hand_in_the_way = False
        """Whether an arm is over the board or the pile in the latest frame."""
        self.word = ""
        """The one being acted out."""
        self._rng, self._pause = rng, pause
        self._arms = {side: draw_arm(rng) for side in ("white", "black")}
        self._side, self._exposure = "white", 1.0
        self._scene: Image | None = None
        self._blocker: Image | None = None
        self._leaving: list[Pose] = []

    def frames(self, script: str) -> Iterator[Image]:
        hurried = False
        for word in script.split():
            if word in self._arms:
                self._side = word
                continue
            if word == "hurry":
                hurried = True
                continue
            if not hurried:
                yield from self._rest()
            self.word, hurried = word, False
            yield from self._acted(word)
        yield from self._rest()

    def _acted(self, word: str) -> Iterator[Image]:
        table, rng = self.table, self._rng
        if re.fullmatch(r"[0-9.]+s", word):
            yield from self._held(float(word[:-1]))
        elif word in ("knock", "lamp"):
            relit = replace(table.webcam, lamp=int(rng.integers(2**31)))
            table.webcam = relit if word == "lamp" else table.webcam.knocked(rng)
            self._scene = None
            yield from self._held(1)
        elif word in ("block", "unblock"):
            shade = 1 + 0.2 * clouds(rng, table.webcam.size, (5, 4))[..., None]
            self._blocker = as_bytes(any_colour(rng) * 0.6 * shade) if word == "block" else None
            yield from self._held(1)
        else:
            for index, touches in enumerate(trips(table, word)):
                yield from self._rest() if index else ()
                yield from self._reach(touches)

    def _reach(self, touches: list[Touch]) -> Iterator[Image]:
        towards = self.table.towards(self._side)
        hand = lap = touches[0].place + _LAP * towards
        for touch in touches:
            goal = touch.place - 0.8 * towards  # Fingertips reach past what they hold.
            for pose in self._path(hand, goal, touch.haste):
                yield self._frame([*self._leaving[:1], pose])
                del self._leaving[:1]
            hand = goal
            if touch.act is not None:
                touch.act()
                self._scene = None
        self._leaving = self._path(hand, lap)

    def _path(self, start: Array, goal: Array, haste: int = 1) -> list[Pose]:
        steps = round(_TRIP_SECONDS * self.rate / haste)
        shares = np.sin(np.minimum(1.2 * np.arange(1, steps + 1) / steps, 1) * np.pi / 2) ** 2
        return [(self._side, start + (goal - start) * share) for share in shares]

    def _rest(self) -> Iterator[Image]:
        if self._leaving:
            yield from (self._frame([pose]) for pose in self._leaving)
            self._leaving = []
            yield from self._held(self._pause)

    def _held(self, seconds: float) -> Iterator[Image]:
        return (self._frame([]) for _ in range(round(seconds * self.rate)))

    def _frame(self, hands: list[Pose]) -> Image:
        self.hand_in_the_way = False
        if self._blocker is not None:
            return self._exposed(self._blocker, 1)
        if self._scene is None:
            self._scene = self.table.picture()
        frame = self._scene.copy() if hands else self._scene
        for side, tip in hands:
            self._lay_arm(frame, side, tip + self._rng.normal(0, 0.03, 2))
        return self._exposed(frame, 1 + 4 * self.table.webcam.flicker * bool(hands))

    def _lay_arm(self, frame: Image, side: str, tip: Array) -> None:
        table, homography = self.table, self.table.webcam.homography
        if (homography @ (*tip, 1))[2] < _NEAREST_TO_LENS:
            return
        at, back, right, down = project(
            homography, tip + np.array([(0, 0), table.towards(side), (1, 0), (0, 1)])
        )
        scale = float(np.linalg.norm([right - at, down - at], 2)) * _SQUARES_PER_CM
        across, along = back - at
        covered = lay_arm(frame, self._arms[side], at, np.arctan2(-across, along), scale)
        places = [table.pile_at, *map(table.middle_of, chess.SQUARE_NAMES)]
        x, y = project(homography, places).astype(int).T
        self.hand_in_the_way |= bool(covered[y % len(covered), x % covered.shape[1]].any())

    def _exposed(self, image: Image, wanted: float) -> Image:
        """Automatic exposure chases the arm, and the lamp flickers."""
        webcam = self.table.webcam
        self._exposure += (wanted - self._exposure) * 3 / self.rate
        gain = self._exposure + self._rng.normal(0, webcam.flicker)
        return noisy(self._rng, image, webcam.noise, gain)
