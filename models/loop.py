"""One resumable training loop for every network.

Ultralytics' own trainer uses neither bfloat16 nor channels-last on a CPU, which doubles a run's
length, so its networks and losses are driven from here.
"""

from __future__ import annotations

import copy
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxslim
import torch

from datasets.cache import work_folder
from datasets.painting import Random
from models.optimisers import HAS_BFLOAT16, adam
from vision.geometry import Array

_SECONDS_BETWEEN_SAVES = 60


def as_batch(images: Array) -> Any:
    """Pictures as OpenCV has them, to the networks' input: the same as `vision.network` does."""
    return torch.from_numpy(np.ascontiguousarray(images)).permute(0, 3, 1, 2).float() / 255


def standardised(images: Any) -> Any:
    """Red first, as the pretrained networks have it, and whatever the light and contrast."""
    centred = images.flip(1) - images.mean((1, 2, 3), keepdim=True)
    spread = centred.square().mean((1, 2, 3), keepdim=True).sqrt()
    return centred / (spread + 0.04)


def fast_arithmetic() -> Any:
    return torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16)


def fast_copy(frozen: Any) -> Any:
    """Under `fast_arithmetic`, it spares the layers above it a cast at every sum."""
    return copy.deepcopy(frozen).bfloat16() if HAS_BFLOAT16 else frozen


def train(
    name: str,
    network: Any,
    loss_of_batch: Callable[[Random], Any],
    steps: int,
    rate: float,
    pause_at: int | None = None,
    method: Callable[[list[Any], float], Any] = adam,
) -> None:
    """Train up to `steps`, going on from the checkpoint of this name if there is one."""
    network.to(memory_format=torch.channels_last).train()
    optimiser = method([weight for weight in network.parameters() if weight.requires_grad], rate)
    checkpoint, done = work_folder() / f"{name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    losses, saved_at = [], time.monotonic()
    last = pause_at or steps
    for step in range(done + 1, last + 1):
        for group in optimiser.param_groups:
            group["lr"] = rate * group["pace"] * _schedule(step, steps)
        loss = loss_of_batch(np.random.default_rng(step))
        if not math.isfinite(loss.item()):
            raise ArithmeticError(f"The loss of {name} is {loss.item()} at step {step}.")
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimiser.step()
        losses.append(loss.item())
        if step == last or time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
            state = {
                "network": network.state_dict(),
                "optimiser": optimiser.state_dict(),
                "step": step,
            }
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            print(f"{name}: step {step} of {steps}, loss {np.mean(losses):.3f}", flush=True)
            losses, saved_at = [], time.monotonic()
    network.eval()


def _schedule(step: int, steps: int) -> float:
    """Warm up, hold, and fall over the last half. A run may be lengthened while it holds."""
    return min(step / 100, 1.0, 0.01 + 2 * (1 - step / steps))


def export(
    network: Any, size: tuple[int, int], outputs: list[str], path: Path, any_size: bool = True
) -> None:
    """Write ONNX that takes any number of pictures."""
    example = torch.zeros(2, 3, size[1], size[0])
    axes = {"images": {0: "count", 2: "height", 3: "width"} if any_size else {0: "count"}}
    network.eval().to(memory_format=torch.contiguous_format)
    torch.onnx.export(
        network,
        example,
        path,
        input_names=["images"],
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    onnx.save(onnxslim.slim(str(path)), path)
