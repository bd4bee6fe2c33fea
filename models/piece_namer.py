"""The piece namer: part of DINOv2, fine-tuned to say what stands on one square."""

from __future__ import annotations

from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from datasets.boards.close_ups import Example, varied
from datasets.cache import validation_weights
from datasets.painting import Random, pick
from datasets.shared import LEFT_OUT_SOURCES
from models import dinov2
from models.loop import as_batch, export, fast_arithmetic, standardised, train
from models.quantizing import quantize_products
from referee.evidence import CONTENTS
from vision.board.close_ups import CLOSE_UP_SIZE

_BATCH, _REAL_SHARE = 32, 0.3
_DEPTH, _FROZEN = 8, 2  # Eight blocks are the most that fit in a 15 MB file.
_FOOT_TOKENS = [1 + 5 * row + 2 for row in (5, 6)]


class PieceNet(nn.Module):
    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.trunk = dinov2.first_blocks(_DEPTH, CLOSE_UP_SIZE, pretrained)
        self.classify = nn.Linear(2 * dinov2.WIDTH, len(CONTENTS))
        nn.init.zeros_(self.classify.weight)
        self.trunk.requires_grad_(False)
        # Early blocks change least, which keeps what they know of real things.
        for depth, part in enumerate([self.trunk.norm, *self.trunk.blocks[: _FROZEN - 1 : -1]]):
            for weight in part.requires_grad_().parameters():
                weight.pace = 0.8**depth
        for weight in self.classify.parameters():
            weight.pace = 5

    def forward(self, images: Any) -> Any:
        tokens = self.trunk.forward_features(standardised(images))
        return self.classify(torch.cat([tokens[:, 0], tokens[:, _FOOT_TOKENS].mean(1)], dim=1))


def make(
    rendered: list[Example],
    real: dict[str, list[Example]],
    steps: int,
    path: Path,
    pretrained: bool = True,
) -> None:
    """The left-out sources join a quarter of the way in, once validation weights are written."""
    network = PieceNet(pretrained)
    sources = [real[name] for name in real if name not in LEFT_OUT_SOURCES]

    def loss_of_batch(rng: Random) -> Any:
        reality = rng.random(_BATCH) < _REAL_SHARE
        batch = [pick(rng, pick(rng, sources) if is_real else rendered) for is_real in reality]
        images = [
            varied(rng, image, is_real) for (image, _), is_real in zip(batch, reality, strict=True)
        ]
        with fast_arithmetic():
            logits = network(as_batch(np.stack(images)))
        labels = torch.tensor([label for _, label in batch])
        return nn.functional.cross_entropy(logits.float(), labels, label_smoothing=0.01)

    train("piece-namer", network, loss_of_batch, steps, rate=2e-4, pause_at=steps // 4)
    if not (early := validation_weights() / "piece-namer.onnx").exists():
        _export(network, early)
    sources = list(real.values())
    train("piece-namer", network, loss_of_batch, steps, rate=2e-4)
    _export(network, path)


def _export(network: Any, path: Path) -> None:
    portable = deepcopy(network)
    portable.trunk.patch_embed = dinov2.PatchProduct(portable.trunk.patch_embed.proj)
    export(portable, CLOSE_UP_SIZE, ["logits"], path, any_size=False)
    quantize_products(path)
