"""The square reader: the first three stages of a ResNet-18, run over a whole rectified board."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from torch import nn

from datasets.boards.variation import IGNORED, varied
from datasets.camera import photographed
from datasets.painting import Random, pick
from models.loop import as_batch, export, fast_arithmetic, train
from models.quantizing import quantize
from vision.board.view import CLASSES, VIEW_SIZE
from vision.geometry import Array, Image

Views = list[tuple[Image, Array]]
_BATCH = 12
_REAL_SHARE = 0.3
# Empty, white, black, covered, off the board: following a game rests on these, more than on kind.
_GROUPS = ((0, 1), (1, 7), (7, 13), (13, 14), (14, 15))


def resnet_stages(pretrained: bool) -> Any:
    """The first three, which give 256 channels for every 16 pixels."""
    resnet = timm.create_model("resnet18.a1_in1k", pretrained=pretrained)
    stem = resnet.conv1, resnet.bn1, resnet.act1, resnet.maxpool
    return nn.Sequential(*stem, resnet.layer1, resnet.layer2, resnet.layer3)


class SquareNet(nn.Module):
    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.trunk = resnet_stages(pretrained)
        self.gather = nn.Sequential(
            nn.Conv2d(256, 128, 2, 2, bias=False), nn.BatchNorm2d(128), nn.ReLU()
        )
        self.neighbours = nn.Sequential(
            nn.Conv2d(128, 128, 3, padding=1, bias=False), nn.BatchNorm2d(128), nn.ReLU()
        )
        self.classify = nn.Conv2d(128, CLASSES, 1)

    def forward(self, images: Any) -> tuple[Any, Any]:
        """Each cell's logits, and the features that one table's own looks are learned from."""
        cells = self.gather(self.trunk((images.flip(1) - 0.45) / 0.225))
        features = cells + self.neighbours(cells)
        return self.classify(features), features


def make(
    rendered: Views, real: list[Views], steps: int, path: Path, pretrained: bool = True
) -> None:
    network = SquareNet(pretrained)

    def loss_of_batch(rng: Random) -> Any:
        reality = rng.random(_BATCH) < _REAL_SHARE
        batch = [
            varied(rng, *pick(rng, pick(rng, real) if is_real else rendered), real=is_real)
            for is_real in reality
        ]
        with fast_arithmetic():
            logits, _ = network(as_batch(np.stack([image for image, _ in batch])))
        return _loss(logits.float(), torch.from_numpy(np.stack([labels for _, labels in batch])))

    train(f"squares-{steps}", network, loss_of_batch, steps, rate=1.5e-3)
    export(network, VIEW_SIZE, ["logits", "features"], path)
    rng = np.random.default_rng(0)
    quantize(path, [photographed(rng, view) for view, _ in rendered[:64]], part="/trunk")


def _loss(logits: Any, labels: Any) -> Any:
    grouped = torch.stack([logits[:, start:end].logsumexp(1) for start, end in _GROUPS], dim=1)
    groups = torch.bucketize(labels, torch.tensor([end for _, end in _GROUPS]), right=True)
    groups[labels == IGNORED] = IGNORED
    entropy = nn.functional.cross_entropy
    return entropy(logits, labels, label_smoothing=0.002) + 2 * entropy(grouped, groups)
