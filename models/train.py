"""Makes the shipped weights: `python -m models.train card-finder | card-reader | squares | smoke`.

A run goes on from its checkpoint in KIBITZ_WORK (default `runs/`). Delete that to start afresh.
"""

from __future__ import annotations

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
import torch

from datasets.boards.real import boxed_views, game_views
from datasets.boards.rendered import RenderedBoards
from datasets.cache import cached
from datasets.cards.decks import Decks
from datasets.cards.photos import CardPhoto, training_photos
from datasets.shared import TRAINING_GAMES, TRAINING_PIECE_SETS
from models import card_finder, card_reader, squares
from models.squares import Views

_WEIGHTS = Path(__file__).parent


def _card_material(every: int = 1, editions: int = 80) -> tuple[Decks, list[CardPhoto]]:
    photos = cached("card-photos", lambda: list(training_photos(every)))
    return cached("card-decks", lambda: Decks.gather(photos, editions)), photos


def _rendered(part: int, count: int = 2000, turned_sets: int = 24) -> Views:
    boards, rng = RenderedBoards(turned_sets), np.random.default_rng(100 + part)
    return [boards.example(rng) for _ in range(count)]


def _real(name: str, every: int = 1) -> Views:
    views = game_views if name in TRAINING_GAMES else boxed_views
    return cached(f"views-{name.replace('/', '-')}", lambda: list(views(name, every)))


def _train_squares(path: Path) -> None:
    parts = (cached(f"rendered-boards-{part}", partial(_rendered, part)) for part in range(6))
    rendered = [view for part in parts for view in part]
    real = [_real(name) for name in TRAINING_GAMES + TRAINING_PIECE_SETS]
    squares.make(rendered, real, steps=7000, path=path)


def _smoke() -> None:
    """Every recipe in miniature, from real photos to weights that run."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KIBITZ_WORK"] = folder
        paths = [Path(folder, f"{name}.onnx") for name in ("finder", "reader", "squares")]
        material = _card_material(every=40, editions=2)
        card_finder.make(*material, examples=100, steps=8, path=paths[0])
        card_reader.make(*material, examples=200, steps=8, path=paths[1])
        real = [_real(name, every=40) for name in (TRAINING_GAMES[0], TRAINING_PIECE_SETS[0])]
        squares.make(_rendered(0, 12, 1), real, steps=4, path=paths[2], pretrained=False)
        for path in paths:
            images = np.random.default_rng(0).random((2, 3, 96, 64), "f4")
            answers = onnxruntime.InferenceSession(path).run(None, {"images": images})
            if not all(len(answer) == 2 and np.isfinite(answer).all() for answer in answers):
                raise SystemExit(f"The exported {path.name} does not give an answer per picture.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=("card-finder", "card-reader", "squares", "smoke"))
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    cv2.setNumThreads(1)
    path = _WEIGHTS / f"{arguments.network}.onnx"
    match arguments.network:
        case "card-finder":
            card_finder.make(*_card_material(), examples=40_000, steps=7000, path=path)
        case "card-reader":
            card_reader.make(*_card_material(), examples=120_000, steps=10_000, path=path)
        case "squares":
            _train_squares(path)
        case "smoke":
            _smoke()


if __name__ == "__main__":
    main()
