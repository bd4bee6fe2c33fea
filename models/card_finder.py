"""A narrow YOLO with oriented boxes, which outlines the top card of each pile."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from datasets.cache import cached
from datasets.cards.decks import Decks
from datasets.cards.photos import CardPhoto
from datasets.cards.piles import FINDER_SIDE, finder_example
from datasets.painting import Random
from models import yolo
from models.loop import as_batch, export, fast_arithmetic, train
from vision.geometry import Quad

_BATCH = 32


def make(decks: Decks, photos: list[CardPhoto], examples: int, steps: int, path: Path) -> None:
    rng = np.random.default_rng(1)
    pool = cached(
        "finder-examples", lambda: [finder_example(rng, decks, photos) for _ in range(examples)]
    )
    backbone = [
        [1, "Conv", [16, 3, 2]],
        *yolo.stage(32),
        *yolo.stage(64),
        *yolo.stage(96, 2),
        [1, "SPPF", [96, 3]],
        [1, "Conv", [64, 3, 1]],
    ]
    network = yolo.build("OBBModel", backbone, [[-1], 1, "OBB", ["nc", 1]], classes=1)
    criterion = network.init_criterion()

    def loss_of_batch(rng: Random) -> Any:
        batch = [_turned(rng, *pool[index]) for index in rng.integers(len(pool), size=_BATCH)]
        found = [
            (index, outline) for index, (_, outline) in enumerate(batch) if outline is not None
        ]
        targets = {
            "batch_idx": torch.tensor([float(index) for index, _ in found]),
            "cls": torch.zeros(len(found)),
            "bboxes": torch.tensor([_oriented_box(outline) for _, outline in found]),
        }
        with fast_arithmetic():
            raw = network(as_batch(np.stack([image for image, _ in batch])))
        exact = {key: value if key == "feats" else value.float() for key, value in raw.items()}
        return criterion(exact, targets)[0].sum() / _BATCH

    train("card-finder", network, loss_of_batch, steps, rate=3e-3)
    head = network.model[-1]
    head.export, head.dynamic, head.format = True, True, "onnx"
    export(network, (FINDER_SIDE, FINDER_SIDE), ["boxes"], path)


def _turned(rng: Random, image: Any, outline: Quad | None) -> tuple[Any, Quad | None]:
    for _ in range(rng.integers(4)):
        image = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)
        if outline is not None:
            outline = np.column_stack([FINDER_SIDE - outline[:, 1], outline[:, 0]])
    return image, outline


def _oriented_box(outline: Quad) -> list[float]:
    """Centre, size and an angle in the head's range, with the long side first."""
    (x, y), (width, height), degrees = cv2.minAreaRect(outline.astype("f4"))
    if width < height:
        width, height, degrees = height, width, degrees + 90
    angle = np.radians((degrees + 45) % 180 - 45)
    return [*(value / FINDER_SIDE for value in (x, y, width, height)), float(angle)]
