"""Makes the shipped weights: `python -m models.train NETWORK`, or `smoke` for a trial of all.

A run goes on from its checkpoint in KIBITZ_WORK (default `runs/`). Delete that to start afresh.
"""

from __future__ import annotations

import argparse
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
import torch

from datasets.boards.close_ups import Example, RenderedCloseUps, real_close_ups
from datasets.boards.real import views
from datasets.boards.rendered import RenderedBoards
from datasets.cache import cached, validation_weights
from datasets.cards.decks import Decks
from datasets.cards.photos import CardPhoto, training_photos
from datasets.shared import LEFT_OUT_SOURCES, TRAINING_GAMES, TRAINING_PIECE_SETS
from datasets.speech.corpus import Corpus
from kibitz.voice.network import guess
from models import card_finder, card_reader, hands, piece_namer, piece_shapes, squares, uno_spotter
from models.squares import Views
from vision.board.close_ups import CLOSE_UP_SIZE
from vision.cards.labels import READER_SIZE

_WEIGHTS = Path(__file__).parent


def _card_material(every: int = 1, editions: int = 80) -> tuple[Decks, list[CardPhoto]]:
    photos = cached("card-photos", lambda: list(training_photos(every)))
    return cached("card-decks", lambda: Decks.gather(photos, editions)), photos


def _rendered(part: int, count: int = 2000, turned_sets: int = 24) -> Views:
    boards, rng = RenderedBoards(turned_sets), np.random.default_rng(100 + part)
    return [boards.example(rng) for _ in range(count)]


def _real(name: str, every: int = 1) -> Views:
    return cached(f"views-{name.replace('/', '-')}", lambda: list(views(name, every)))


def _train_squares(path: Path, parts: int, steps: int, without: tuple[str, ...] = ()) -> None:
    made = (cached(f"rendered-boards-{part}", partial(_rendered, part)) for part in range(parts))
    rendered = [view for part in made for view in part]
    names = TRAINING_GAMES + TRAINING_PIECE_SETS
    real = [_real(name) for name in names if not name.startswith(without)]
    squares.make(rendered, real, steps, path)


def _rendered_close_ups(boards: int, sets: int) -> list[Example]:
    rendered, rng = RenderedCloseUps(sets), np.random.default_rng(200)
    return [example for _ in range(boards) for example in rendered.of_a_board(rng)]


def _real_close_ups(names: Iterable[str], every: int = 1) -> dict[str, list[Example]]:
    """By source, since the games of one source share a chess set."""
    by_source: dict[str, list[Example]] = defaultdict(list)
    for name in names:
        by_source[name.partition("/")[0]] += real_close_ups(name, every)
    return by_source


def _close_ups(boards: int, sets: int) -> tuple[list[Example], dict[str, list[Example]]]:
    return (
        cached(f"rendered-close-ups-{boards}", partial(_rendered_close_ups, boards, sets)),
        cached("real-close-ups", partial(_real_close_ups, TRAINING_GAMES + TRAINING_PIECE_SETS)),
    )


def _smoke() -> None:
    """Every recipe in miniature, from real photos to weights that run."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KIBITZ_WORK"] = folder
        names = "finder", "reader", "squares", "namer", "shapes"
        paths = [Path(folder, f"{name}.onnx") for name in names]
        material = _card_material(every=40, editions=2)
        card_finder.make(*material, examples=100, steps=8, path=paths[0])
        card_reader.make(*material, examples=200, steps=8, path=paths[1])
        real = [_real(name, every=40) for name in (TRAINING_GAMES[0], TRAINING_PIECE_SETS[0])]
        squares.make(_rendered(0, 12, 1), real, steps=4, path=paths[2], pretrained=False)
        close_ups = _real_close_ups((TRAINING_GAMES[0], TRAINING_PIECE_SETS[0]), every=80)
        rendered = _rendered_close_ups(2, 1)
        piece_namer.make(rendered, close_ups, 4, paths[3], pretrained=False)
        piece_shapes.make(rendered, close_ups, 4, paths[4], pretrained=False)
        for path in paths:
            size = CLOSE_UP_SIZE if path in paths[3:] else READER_SIZE
            images = np.random.default_rng(0).random((2, 3, *size[::-1]), "f4")
            answers = onnxruntime.InferenceSession(path).run(None, {"images": images})
            if not all(len(answer) == 2 and np.isfinite(answer).all() for answer in answers):
                raise SystemExit(f"The exported {path.name} does not give an answer per picture.")
        hands.smoke(material[1], Path(folder))
        _smoke_spotter(Path(folder, "spotter.onnx"))


def _smoke_spotter(path: Path) -> None:
    corpus = Corpus.miniature()
    diets = {name: diet._replace(steps=1, batch=8) for name, diet in uno_spotter.DIETS.items()}
    uno_spotter.make(lambda: corpus, 32, diets, path, pretrained=False)
    answer = guess(corpus.window(np.random.default_rng(0))[0], path)
    if answer is None or not np.isfinite(answer).all():
        raise SystemExit(f"The exported {path.name} does not give an answer for a word.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "network",
        choices=(
            "card-finder",
            "card-reader",
            "hand-finder",
            "hand-reader",
            "squares",
            "validation-squares",
            "piece-namer",
            "piece-shapes",
            "uno-spotter",
            "smoke",
        ),
    )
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
        case "hand-finder":
            hands.make_finder(hands.pictures(_card_material()[1]), steps=3600, path=path)
        case "hand-reader":
            hands.make_reader(hands.pictures(_card_material()[1]), steps=12_000, path=path)
        case "squares":
            _train_squares(path, parts=6, steps=7000)
        case "validation-squares":
            _train_squares(validation_weights() / "squares.onnx", 2, 2500, LEFT_OUT_SOURCES)
        case "piece-namer":
            piece_namer.make(*_close_ups(3000, 120), steps=6400, path=path)
        case "piece-shapes":
            piece_shapes.make(*_close_ups(6000, 700), steps=15_000, path=path)
        case "uno-spotter":
            uno_spotter.make(Corpus.gather, 300_000, uno_spotter.DIETS, path)
        case "smoke":
            _smoke()


if __name__ == "__main__":
    main()
