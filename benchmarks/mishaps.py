"""Short simulated games, each with one mishap in it, to see that Kibitz stays locked on."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from benchmarks.figure import SIMULATED, Figure, share
from benchmarks.filming import Shoot, on_every_core
from benchmarks.games import turns_of
from benchmarks.stills import corners_near
from datasets.simulator.scripts import carried_home, played_game, swept_away
from referee.log import to_json
from referee.record import Record
from vision.geometry import project

_FIRST_SEED = 5100  # Lower ones are for development.
_TURNS, _BEFORE = 5, 2
MISHAPS = {
    "knock": "The camera is knocked",
    "bump": "The board is pushed",
    "shove": "The pile is slid away",
    "lamp": "The light changes",
    "block-1": "The view is blocked for a turn",
    "block-2": "The view is blocked for two turns",
    "hurry": "Every reply comes with no still frame",
    "swept": "An unfinished game is cleared away",
    "home": "An unfinished game is set up again",
}


class Outcome(NamedTuple):
    followed: bool
    """The log has every move, and nothing more."""
    spoke: bool
    """The page had a question or a notice."""
    accused: bool
    seconds_adrift: float


def staged(mishap: str, seed: int) -> tuple[Record, str]:
    """A game with no fault in it. Odd seeds are plain chess, where there is no pile to slide."""
    game = "chess" if seed % 2 and mishap != "shove" else "uno-chess"
    games = (played_game(100 * seed + attempt, _TURNS, game) for attempt in count())
    truth, acted = next(each for each in games if not each[0].replay().flags)
    turns, rng = [turn.words for turn in acted], np.random.default_rng(seed)
    if mishap.startswith("block"):
        turns.insert(_BEFORE + int(mishap[-1]), ["unblock"])
        turns.insert(_BEFORE, ["block"])
    elif mishap == "hurry":
        turns = [["hurry", *words] for words in turns]
    elif mishap in ("swept", "home"):
        packing_up = swept_away if mishap == "swept" else carried_home
        turns.append(["3s", *packing_up(rng, acted[-1].after), "6s"])
    else:
        turns.insert(_BEFORE, [mishap])
    return truth, " ".join(["1.5s", *(word for words in turns for word in words), "2s"])


def refereed(job: tuple[str, int]) -> Outcome:
    truth, script = staged(*job)
    shoot, spoke, adrift = Shoot(job[1], truth.start), False, 0
    table = shoot.film.table
    for _ in shoot.frames(script):
        view, found = shoot.pipeline.judge.view(), shoot.pipeline.observer.board_corners
        spoke |= bool(view.question or (view.notices and view.state.turn_count))
        true = project(table.webcam.homography, table.corners)
        in_view = not shoot.film.hand_in_the_way
        adrift += in_view and found is not None and not corners_near(found, true)
    read = shoot.verdict()
    moves = ([move for _, move in turns_of(game) if move] for game in (read, to_json(truth)))
    return Outcome(next(moves) == next(moves), spoke, bool(read["flags"]), adrift / shoot.film.rate)


def figures() -> Iterator[Figure]:
    each = int(os.environ.get("KIBITZ_VIDEOS", 100)) // 10 or 1
    seeds = count(_FIRST_SEED)
    jobs = [(mishap, next(seeds)) for mishap in MISHAPS for _ in range(each)]
    outcomes, delays = on_every_core(refereed, jobs), []
    for index, (mishap, subject) in enumerate(MISHAPS.items()):
        these = outcomes[index * each :][:each]
        followed = sum(one.followed for one in these)
        silent = sum(not one.followed and not one.spoke for one in these)
        accused = sum(one.accused for one in these)
        measured = f"{share(followed, each)} followed; {silent} lost in silence, {accused} accused"
        met = not accused and (not silent if mishap.startswith("block") else followed == each)
        target = "follow or ask" if mishap.startswith("block") else "lose no turn"
        yield Figure(subject, SIMULATED, measured, target, met)
        delays += [one.seconds_adrift for one in these if mishap in ("knock", "bump")]
    slowest = max(delays)
    subject = "Grid back in place after a knock or push, slowest"
    yield Figure(subject, SIMULATED, f"{slowest:.1f} s", "1 s", slowest <= 1)
