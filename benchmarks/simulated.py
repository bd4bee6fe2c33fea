"""One awkward game, filmed on simulated tables and refereed through the real vision code."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import chess
import numpy as np

from benchmarks.figure import SIMULATED, Figure
from benchmarks.games import flags_of, in_common, turns_of
from kibitz.table.pipeline import Pipeline
from kibitz.table.setup import Setup
from referee.evidence import Card
from referee.log import to_json
from vision.sources import Frame

_TABLES = 6
# What the hands do (see datasets/simulator/film.py), and the turn that should be logged.
GAME = (
    ("1s white R5 e2e3 1s e3e4", "R5", "e2e4"),  # A slide with a pause.
    ("black R4 d7d5 ~a7", "R4", "d7d5"),  # A nudge.
    ("white R4 -d5 e4d5", "R4", "e4d5"),  # A twin, and a capture in two steps.
    ("black RR d5e4 p@d5", "RR", "undo"),
    ("white tidy R7 g1f3", "R7", "g1f3"),
    ("black B2", "B2", None),  # A discard.
    ("white B+2 G3 Y6", "B+2", None),
    ("black G8 1s take-back Y8 b8c6", "Y8", "b8c6"),
    ("white f1b5 Y1", "Y1", "f1b5"),  # The move comes before its card.
    ("black push Y5 d5d4", "Y5", "d5d4"),
    ("white G5 h1f1 e1g1", "G5", "e1g1"),  # Castling, rook first.
    ("black G3 h7h6 4s h6h7 c8g4", "G3", "c8g4"),  # A wrong piece, put right.
    ("white G2 c2c4", "G2", "c2c4"),
    ("black G4 d4c3 -c4", "G4", "d4c3"),  # En passant.
    ("white W a1a4", "W", "a1a4"),  # Illegal, and left standing.
    ("black B3 c3b2", "B3", "c3b2"),
    ("white B8 h2h3", "B8", "h2h3"),
    ("black W b2c1 q@c1 2s", "W", "b2c1q"),
)
_FLAGS = [[15, "illegal-move"]]


def refereed(seed: int) -> dict[str, Any]:
    from datasets.simulator.film import FRAMES_PER_SECOND, film
    from datasets.simulator.table import Style, Table

    rng = np.random.default_rng(seed)
    table = Table(rng, Style.invented(rng), chess.STARTING_FEN)
    table.lay(Card.parse("R1"))
    pipeline = Pipeline(Setup.checked("uno-chess"), listening=False)
    for index, image in enumerate(film(rng, table, " ".join(acts for acts, _, _ in GAME))):
        pipeline.take(Frame(image, index / FRAMES_PER_SECOND))
    pipeline.finish("the simulated table")
    return to_json(pipeline.judge.view().record)


def figures() -> Iterator[Figure]:
    games = [refereed(seed) for seed in range(_TABLES)]
    true = [(card, move) for _, card, move in GAME]
    right = sum(in_common(turns_of(game), true) for game in games)
    flags = [flag for game in games for flag in flags_of(game)]
    found = sum(flag in _FLAGS for flag in flags)
    measured = (
        f"{right}/{len(true) * _TABLES} turns, {found}/{_TABLES} flags, {len(flags) - found} false"
    )
    yield Figure(f"Awkward game on {_TABLES} tables", SIMULATED, measured)
