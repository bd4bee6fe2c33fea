"""Turns weights to 8 bits, for a third of the size and of the time."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import onnx
from onnxruntime import quantization

from models.loop import as_batch
from vision.geometry import Array, Image


class _Examples(quantization.CalibrationDataReader):
    def __init__(self, images: Sequence[Image]) -> None:
        self._feeds = ({"images": as_batch(image[None]).contiguous().numpy()} for image in images)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._feeds, None)


def quantize(path: Path, examples: Sequence[Image], part: str) -> None:
    """In place, for the nodes whose names begin with `part`."""
    nodes = [node.name for node in onnx.load(path).graph.node if node.name.startswith(part)]
    quantization.quantize_static(
        path,
        path,
        _Examples(examples),
        nodes_to_quantize=nodes,
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        # Full-range weights overflow on processors without VNNI, which many laptops are.
        reduce_range=True,
    )


def quantize_products(path: Path) -> None:
    """In place. A transformer's activations vary too widely to be calibrated ahead."""
    quantization.quantize_dynamic(
        path, path, op_types_to_quantize=["MatMul", "Gemm"], per_channel=True, reduce_range=True
    )
