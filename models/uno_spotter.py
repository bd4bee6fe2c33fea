"""The spotter's recipe."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnxslim
import torch
from torch.nn.functional import cross_entropy, grid_sample, interpolate, pad

from datasets.cache import cached
from datasets.painting import Random
from datasets.speech.clip import Kind
from datasets.speech.corpus import Corpus
from kibitz.voice.spectrogram import BANDS, FRAMES, WINDOW_SECONDS, band_power, levelled
from models.loop import fast_arithmetic, fast_copy, train
from models.optimisers import MuonAndAdam
from models.quantizing import quantize_products
from models.spotter_network import CLASSES, TIMES, Network
from vision.geometry import Array

_PART = 1000
_QUIETEST, _LOUDEST = levelled(np.array([1e-20, 1], "f4")).tolist()
_STEP_OF_A_BYTE = (_LOUDEST - _QUIETEST) / 255
"""Spectrograms are kept as bytes, so that all the windows fit in 3 GB."""
_HALF_AND_HALF = {Kind.CALL: 1.0, Kind.YOU_KNOW: 3.0}

Examples = tuple[Array, Array, Array]
"""Inputs, classes (0 for no call) and times."""


class Diet(NamedTuple):
    steps: int
    batch: int
    rate: float
    least_chance: float = 0.1
    """Of a window that was answered rightly, where a wrong one has 1 more."""


DIETS = {
    "frozen": Diet(3000, 48, 2e-3),
    "tuned": Diet(3900, 48, 8e-4),
    "plain": Diet(12_000, 64, 3e-3),
    "you_know": Diet(2200, 64, 1.2e-3, least_chance=0.5),
}


def make(
    gather: Callable[[], Corpus],
    windows: int,
    diets: dict[str, Diet],
    path: Path,
    pretrained: bool = True,
) -> None:
    network, corpus = Network(pretrained), cache(gather)
    every_word = _windows("windows", corpus, windows, CLASSES)
    two_words = cache(lambda: corpus().only(_HALF_AND_HALF))
    either_word = _windows("you-knows", two_words, windows // 5, {Kind.YOU_KNOW: 1})
    for name in network.BRANCHES:
        branch, diet = network.ready_to_train(name), diets[name]
        whole = torch.nn.Sequential(fast_copy(network.below(branch)), branch)
        lesson = _lesson(whole, either_word if branch is network.you_know else every_word, diet)
        train(f"uno-spotter-{name}", branch, lesson, diet.steps, diet.rate, method=MuonAndAdam)
    export(network, path)


def _windows(
    name: str, corpus: Callable[[], Corpus], count: int, class_of: dict[Kind, int]
) -> Examples:
    """Made and kept in parts, so that a run can be resumed, and then without the corpus."""

    def dealt(part: int) -> Examples:
        return _examples(corpus(), min(count, _PART), class_of, np.random.default_rng((1, part)))

    numbers = range(-(-count // _PART))
    parts = [cached(f"spotter-{name}-{part}", partial(dealt, part)) for part in numbers]
    inputs, classes, times = map(np.concatenate, zip(*parts, strict=True))
    return inputs, classes, times


def _lesson(whole_branch: Any, examples: Examples, diet: Diet) -> Callable[[Random], Any]:
    """Most windows are soon easy, so each is drawn by how wrong the last answer for it was."""
    inputs, classes, times = examples
    wrongness = np.full(len(inputs), 0.3)

    def loss(rng: Random) -> Any:
        chances = wrongness + diet.least_chance
        chosen = rng.choice(len(inputs), diet.batch, p=chances / chances.sum())
        batch = torch.from_numpy(inputs[chosen]).float() * _STEP_OF_A_BYTE + _QUIETEST
        batch = _recoloured(_warped(batch, times[chosen], rng), rng)
        with fast_arithmetic():
            odds = whole_branch(batch)
        each, whole = _losses(odds.float(), classes[chosen], times[chosen])
        wrongness[chosen] = 1 - np.exp(-each.detach().numpy())
        return whole

    return loss


def export(network: Any, path: Path) -> None:
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        torch.zeros(1, BANDS, FRAMES),
        path,
        input_names=["spectrograms"],
        output_names=["score", "time"],
        opset_version=17,
        dynamo=False,
    )
    onnx.save(onnxslim.slim(str(path)), path)
    quantize_products(path)


def _warped(spectrograms: Any, times: Array, rng: Random) -> Any:
    """Another throat and rhythm: bands and frames slide smoothly, but the word stays put."""
    count = len(spectrograms)
    curves = partial(_curves, rng, count)
    frames = curves(7, FRAMES, 0.18).exp().cumsum(dim=1)
    word = torch.from_numpy(times / WINDOW_SECONDS * FRAMES).long().clamp(0, FRAMES - 1)[:, None]
    frames = frames - frames.gather(1, word) + word
    bands = torch.arange(BANDS) + curves(5, BANDS, 1.3) * torch.linspace(0.3, 1.5, BANDS)
    places = torch.broadcast_tensors(
        frames[:, None] / (FRAMES - 1), bands[:, :, None] / (BANDS - 1)
    )
    grid = 2 * torch.stack(places, dim=3) - 1
    return grid_sample(spectrograms[:, None], grid, "bilinear", "reflection", True)[:, 0]


def _recoloured(spectrograms: Any, rng: Random) -> Any:
    """Another microphone, and another contrast."""
    count = len(spectrograms)
    curve = _curves(rng, count, 6, BANDS, 0.06)[:, :, None]
    contrast = torch.from_numpy(rng.uniform(0.85, 1.15, (count, 1, 1)).astype("f4"))
    return spectrograms * contrast + curve


def _curves(rng: Random, count: int, knots: int, length: int, spread: float) -> Any:
    points = torch.from_numpy(rng.normal(0, spread, (count, 1, knots)).astype("f4"))
    return interpolate(points, length, mode="linear", align_corners=True)[:, 0]


def _examples(corpus: Corpus, count: int, class_of: dict[Kind, int], rng: Random) -> Examples:
    windows, kinds, times = zip(*(corpus.window(rng) for _ in range(count)), strict=True)
    levels = np.stack([levelled(band_power(window)) for window in windows])
    inputs = np.round((levels - _QUIETEST) / _STEP_OF_A_BYTE).astype("u1")
    return inputs, np.array([class_of.get(kind, 0) for kind in kinds]), np.array(times, "f4")


def _losses(odds: Any, classes: Array, times: Array) -> tuple[Any, Any]:
    """Of each window's class, and of the whole batch."""
    truth = torch.from_numpy(classes)
    logits = pad(odds.logsumexp(dim=1), (1, 0))
    near = (-(((TIMES - torch.from_numpy(times)[:, None]) / 0.05) ** 2) / 2).softmax(dim=1)
    timing = cross_entropy(odds[..., 0], near, reduction="none") * (truth == 1)
    # Smoothed, because a synthetic voice now and then says another word than it was given.
    whole = cross_entropy(logits, truth, label_smoothing=0.01) + 0.2 * timing.mean()
    return cross_entropy(logits, truth, reduction="none"), whole
