"""The shape reader: part of ResNet-18. It does the piece namer's job, and makes other errors."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from datasets.boards.close_ups import Example, varied
from datasets.painting import Random, pick
from models.loop import as_batch, export, fast_arithmetic, standardised, train
from models.quantizing import quantize
from models.squares import resnet_stages
from referee.evidence import CONTENTS
from vision.board.close_ups import CLOSE_UP_SIZE

_RENDERED, _REAL = 25, 7  # In a batch.
_SIDE_MARGIN = 4
_ENLARGED = (144, 80)  # Kinds differ in details of a few pixels, which the first layers pool away.
_CELLS, _CHANNELS, _HEAD_CHANNELS = 9 * 5, 256, 48
_LEAST_CHANCE = 0.12


class ShapeNet(nn.Module):
    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.trunk = resnet_stages(pretrained)
        # Not pooled: it matters where a shape stands, since the neighbours show too.
        self.head = nn.Sequential(
            nn.Conv2d(_CHANNELS, _HEAD_CHANNELS, 1, bias=False),
            nn.BatchNorm2d(_HEAD_CHANNELS),
            nn.ReLU(),
            nn.Flatten(),
            nn.Dropout(0.15),
            nn.Linear(_CELLS * _HEAD_CHANNELS, len(CONTENTS)),
        )

    def forward(self, images: Any) -> Any:
        middle = standardised(images[..., _SIDE_MARGIN:-_SIDE_MARGIN])
        enlarged = nn.functional.interpolate(middle, _ENLARGED, mode="bilinear")
        return self.head(self.trunk(enlarged))


def make(
    rendered: list[Example],
    real: dict[str, list[Example]],
    steps: int,
    path: Path,
    pretrained: bool = True,
) -> None:
    network, wrongness = ShapeNet(pretrained), np.full(len(rendered), 0.5)
    sources = list(real.values())

    def loss_of_batch(rng: Random) -> Any:
        # Most renders are soon easy, so each is drawn by how wrong the last answer for it was.
        chances = wrongness + _LEAST_CHANCE
        chosen = rng.choice(len(rendered), _RENDERED, p=chances / chances.sum())
        batch = [rendered[index] for index in chosen]
        batch += [pick(rng, pick(rng, sources)) for _ in range(_REAL)]
        images = [varied(rng, image, index >= _RENDERED) for index, (image, _) in enumerate(batch)]
        with fast_arithmetic():
            logits = network(as_batch(np.stack(images))).float()
        labels = torch.tensor([label for _, label in batch])
        right = logits.detach().softmax(1)[np.arange(_RENDERED), labels[:_RENDERED]]
        wrongness[chosen] = 1 - right.numpy()
        return nn.functional.cross_entropy(logits, labels, label_smoothing=0.005)

    train("piece-shapes", network, loss_of_batch, steps, rate=1.5e-3)
    export(network, CLOSE_UP_SIZE, ["logits"], path, any_size=False)
    rng = np.random.default_rng(0)
    quantize(path, [varied(rng, pick(rng, rendered)[0], False) for _ in range(200)], "/trunk")
