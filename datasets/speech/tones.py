"""Beeps, chimes and hummed notes. Two notes in a row are much like the call's two vowels."""

from __future__ import annotations

import numpy as np

from datasets.painting import Random, log_uniform, pick
from datasets.speech.clip import Clip, Kind, Sound
from kibitz.voice.sound import SAMPLE_RATE
from vision.geometry import Array

_PARTIALS = np.arange(1, 7)[:, None]


def jingle(rng: Random) -> Clip:
    pitch = log_uniform(rng, 180, 1500)
    strengths = rng.uniform(0, 1, _PARTIALS.shape) ** 3 / _PARTIALS * (rng.random() < 0.7)
    strengths[0] = 1
    notes = [
        _note(pitch * 2 ** rng.uniform(-0.6, 0.6), strengths, rng)
        for _ in range(pick(rng, (1, 2, 2, 2, 3, 4)))
    ]
    return Clip.alone(np.pad(np.concatenate(notes), 2400), "tones", Kind.NEAR_MISS, "jingle")


def _note(pitch: float, strengths: Array, rng: Random) -> Sound:
    length = round(log_uniform(rng, 0.06, 0.35) * SAMPLE_RATE)
    share = np.linspace(0, 1, length)
    pitches = pitch * 2 ** (share * rng.normal(0, 0.2) * (rng.random() < 0.5))
    audible = _PARTIALS * pitches < SAMPLE_RATE / 2
    waves = np.sin(2 * np.pi * _PARTIALS * pitches.cumsum() / SAMPLE_RATE) * strengths * audible
    edges = np.interp(share, (0, log_uniform(rng, 0.02, 0.3), 0.9, 1), (0, 1, 1, 0))
    note = waves.sum(axis=0) * edges * np.exp(-share * pick(rng, (0, 0, 1, 4)))
    return np.pad(note, (0, pick(rng, (0, 0, 600, 1500)))).astype("f4")
