"""Random games of Uno Chess, filmed on random tables and refereed through the real vision code."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from benchmarks.figure import SIMULATED, Figure, share
from benchmarks.filming import Shoot, on_every_core
from benchmarks.games import flags_of, in_common, turns_of
from datasets.simulator.scripts import random_game
from referee.log import to_json

_TURNS = 16
_FIRST_SEED = 4000  # Lower ones are for development.


class Refereed(NamedTuple):
    read: dict[str, Any]
    true: dict[str, Any]
    passing_alarms: int
    """Flags that were shown for a while, and that neither the log nor the truth has."""
    questions: int


def refereed(seed: int) -> Refereed:
    truth, script = random_game(seed, _TURNS)
    shoot = Shoot(seed, truth.start)
    views = (shoot.pipeline.judge.view() for _ in shoot.frames(script))
    asked = {view.question.turn for view in views if view.question}
    read, true = shoot.verdict(), to_json(truth)
    flagged = {turn for turn, _ in flags_of(read) + flags_of(true)}
    return Refereed(read, true, len({turn for turn, _ in shoot.alarms} - flagged), len(asked))


def figures() -> Iterator[Figure]:
    count = int(os.environ.get("KIBITZ_VIDEOS", 100))
    seeds = range(_FIRST_SEED, _FIRST_SEED + count)
    videos = on_every_core(refereed, seeds)
    games = [(video.read, video.true) for video in videos]
    wrong = [
        seed
        for seed, (read, true) in zip(seeds, games, strict=True)
        if (turns_of(read), flags_of(read)) != (turns_of(true), flags_of(true))
    ]
    print(f"Seeds with an inexact log: {wrong}", file=sys.stderr)
    exact = count - len(wrong)
    turns = sum(len(true["turns"]) for _, true in games)
    right = sum(in_common(turns_of(read), turns_of(true)) for read, true in games)
    faults = [(_faulty_turns(read), _faulty_turns(true)) for read, true in games]
    planted, flagged = (sum(len(pair[side]) for pair in faults) for side in (1, 0))
    found = sum(in_common(*pair) for pair in faults)
    false = flagged - found
    yield Figure("Videos: logs exact", SIMULATED, share(exact, count), "95%", exact >= 0.95 * count)
    yield Figure("Videos: turns right", SIMULATED, share(right, turns))
    yield Figure(
        "Videos: faults flagged", SIMULATED, share(found, planted), "99%", found >= 0.99 * planted
    )
    yield Figure(
        "Videos: false flags",
        SIMULATED,
        f"{false} in {turns} turns",
        "1 in 1,000",
        false <= turns / 1000,
    )
    passing = sum(video.passing_alarms for video in videos)
    yield Figure("Videos: false alarms shown and then withdrawn", SIMULATED, str(passing))
    asked = sum(video.questions for video in videos)
    yield Figure("Videos: turns asked about", SIMULATED, share(asked, turns))


def _faulty_turns(game: dict[str, Any]) -> list[tuple[str | None, str | None]]:
    """By card and move, not by number, so that one lost turn does not spoil the later flags."""
    turns = turns_of(game)
    return [turns[number - 1] for number in sorted({flag["turn"] for flag in game["flags"]})]
