"""A narrow YOLO classifier, which names the symbol and the colour of a card cut out upright."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch.nn.functional import cross_entropy

from datasets.cache import cached
from datasets.cards.decks import Decks
from datasets.cards.photos import CardPhoto
from datasets.cards.piles import reader_example
from datasets.painting import Random
from models import yolo
from models.loop import as_batch, export, fast_arithmetic, train
from vision.cards.labels import COLOURS, READER_SIZE, SYMBOLS
from vision.geometry import Image

_BATCH = 64


class _Probabilities(torch.nn.Module):
    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Any) -> tuple[Any, Any]:
        logits = self.network(images)[1]
        return logits[:, : len(SYMBOLS)].softmax(1), logits[:, len(SYMBOLS) :].softmax(1)


def make(decks: Decks, photos: list[CardPhoto], examples: int, steps: int, path: Path) -> None:
    rng = np.random.default_rng(2)
    pool = cached(
        "reader-examples", lambda: [reader_example(rng, decks, photos) for _ in range(examples)]
    )
    backbone = [[1, "Conv", [24, 3, 2]], *yolo.stage(48), *yolo.stage(96), *yolo.stage(160)]
    network = yolo.build(
        "ClassificationModel", backbone, [-1, 1, "Classify", ["nc"]], len(SYMBOLS) + len(COLOURS)
    )

    def loss_of_batch(rng: Random) -> Any:
        batch = [pool[index] for index in rng.integers(len(pool), size=_BATCH)]
        images, symbols, colours = zip(*batch, strict=True)
        with fast_arithmetic():
            logits = network(as_batch(np.stack([_jostled(rng, image) for image in images])))
        symbol_logits, colour_logits = logits.float().split([len(SYMBOLS), len(COLOURS)], dim=1)
        symbol_loss = cross_entropy(symbol_logits, torch.tensor(symbols), label_smoothing=0.01)
        return symbol_loss + cross_entropy(
            colour_logits, torch.tensor(colours), label_smoothing=0.005
        )

    train("card-reader", network, loss_of_batch, steps, rate=3e-3)
    export(_Probabilities(network), READER_SIZE, ["symbols", "colours"], path)


def _jostled(rng: Random, image: Image) -> Image:
    middle = (READER_SIZE[0] / 2 - 0.5, READER_SIZE[1] / 2 - 0.5)
    angle = rng.normal(0, 2) + 180 * rng.integers(2)
    matrix = cv2.getRotationMatrix2D(middle, angle, rng.uniform(0.96, 1.1))
    matrix[:, 2] = matrix[:, 2] + rng.normal(0, 1, 2)
    return cv2.warpAffine(image, matrix, READER_SIZE, borderMode=cv2.BORDER_REPLICATE)
