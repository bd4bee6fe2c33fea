"""Random games of Uno Chess, filmed on random tables and refereed through the real vision code."""

from __future__ import annotations

import multiprocessing
import os
import sys
from collections.abc import Iterator
from typing import Any

import chess
import numpy as np

from benchmarks.figure import SIMULATED, Figure, share
from benchmarks.games import flags_of, in_common, turns_of
from datasets.simulator.film import Film
from datasets.simulator.scripts import random_game
from datasets.simulator.table import SUBJECT, Style, Table
from datasets.simulator.webcam import Webcam
from kibitz import InputError
from kibitz.table.pipeline import Pipeline
from kibitz.table.setup import Setup
from referee.log import to_json
from vision.sources import Frame

_TURNS = 16
_FIRST_SEED = 3000  # Lower ones are for development.


def refereed(seed: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """What Kibitz made of a video, and the truth."""
    rng = np.random.default_rng(seed)
    truth, script = random_game(seed, _TURNS)
    assert truth.start.first_card is not None
    table = Table(
        rng,
        Style.invented(rng),
        Webcam.invented(rng, SUBJECT),
        chess.STARTING_FEN,
        truth.start.first_card,
    )
    film, pipeline = Film(rng, table), Pipeline(Setup.checked("uno-chess"), listening=False)
    for index, image in enumerate(film.frames(script)):
        pipeline.take(Frame(image, index / film.rate))
    try:
        pipeline.finish("the simulated table")
    except InputError:
        return {"turns": [], "flags": []}, to_json(truth)
    return to_json(pipeline.judge.view().record), to_json(truth)


def figures() -> Iterator[Figure]:
    count = int(os.environ.get("KIBITZ_VIDEOS", 100))
    seeds = range(_FIRST_SEED, _FIRST_SEED + count)
    with multiprocessing.get_context("spawn").Pool(maxtasksperchild=5) as pool:
        games = pool.map(refereed, seeds, chunksize=2)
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


def _faulty_turns(game: dict[str, Any]) -> list[tuple[str | None, str | None]]:
    """By card and move, not by number, so that one lost turn does not spoil the later flags."""
    turns = turns_of(game)
    return [turns[number - 1] for number in sorted({flag["turn"] for flag in game["flags"]})]
