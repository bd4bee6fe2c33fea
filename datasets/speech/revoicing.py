"""The same word from another throat, in another tune and at another pace, by Praat's PSOLA."""

from __future__ import annotations

from dataclasses import replace
from importlib import import_module
from typing import Literal

import numpy as np

from datasets.painting import Random, log_uniform
from datasets.speech.clip import Clip, Sound, resampled
from kibitz.voice.sound import SAMPLE_RATE

Manner = Literal["plain", "shouted", "quick", "drawn out"]


def revoiced(clip: Clip, manner: Manner, rng: Random, keeps_tune: bool = False) -> Clip:
    parselmouth = import_module("parselmouth")
    call = parselmouth.praat.call
    # Praat has dice of its own, for the voiceless stretches.
    parselmouth.praat.run("random_initializeWithSeedUnsafelyButPredictably: 1")
    formants = round(log_uniform(rng, 0.87, 1.2), 2)
    sound = parselmouth.Sound(np.pad(clip.samples, (0, 800)).astype("f8"), SAMPLE_RATE)
    manipulation = call(sound, "To Manipulation", 0.01, 65, 550)
    knots = np.linspace(clip.start, clip.end, 4)

    tune = call(manipulation, "Extract pitch tier")
    own = call(tune, "Get mean (points)", 0, 0)
    if np.isfinite(own):
        lift = rng.uniform(1.3, 1.9) if manner == "shouted" else log_uniform(rng, 0.75, 1.35)
        if keeps_tune or clip.in_sentence:
            call(tune, "Multiply frequencies", 0, sound.duration, min(lift, 400 / own))
        else:
            semitones = rng.normal(0, 1.7, 4) + np.linspace(-0.5, 0.5, 4) * rng.normal(-3, 5)
            pitches = np.clip(own * lift * 2 ** (semitones / 12), 70, 450)
            tune = call("Create PitchTier", "tune", 0, sound.duration)
            for time, pitch in zip(knots, pitches, strict=True):
                call(tune, "Add point", float(time), float(pitch))
        call([manipulation, tune], "Replace pitch tier")

    stretches = _stretches(clip.end - clip.start, manner, rng) * formants
    pace = call("Create DurationTier", "pace", 0, sound.duration)
    for time, stretch in zip(knots, stretches, strict=True):
        call(pace, "Add point", float(time), float(stretch))
    call([manipulation, pace], "Replace duration tier")

    said = call(manipulation, "Get resynthesis (overlap-add)").values[0].astype("f4")
    said = resampled(said, 1 / formants)
    start = clip.start * stretches[0] / formants
    end = start + float(np.trapezoid(stretches, knots)) / formants
    said = _strained(said, rng) if manner == "shouted" else said
    return replace(clip, samples=said, start=float(start), end=float(end))


def _stretches(seconds: float, manner: Manner, rng: Random) -> Sound:
    """At four even steps through the word."""
    stretches = np.exp(rng.normal(0, 0.15, 4))
    if manner == "quick":
        stretches *= np.clip(rng.uniform(0.25, 0.33) / seconds, 0.5, 1)
    elif manner == "drawn out":
        stretches *= np.linspace(rng.uniform(1, 1.6), rng.uniform(1.2, 2.2), 4)
    return np.asarray(np.clip(stretches * min(1, 1 / (seconds * stretches.mean())), 0.4, 2.4), "f4")


def _strained(samples: Sound, rng: Random) -> Sound:
    """A shout has strong upper harmonics, and overloads the microphone."""
    bright = samples - rng.uniform(0.6, 0.92) * np.roll(samples, 1)
    return np.asarray(np.tanh(bright * (rng.uniform(1, 3) / np.abs(bright).max())), "f4")
