"""Rooms, noises and microphones, made ahead so that a training window takes two milliseconds."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.fft import irfft, rfft, rfftfreq  # type: ignore[import-untyped]

from datasets.painting import Random, pick
from datasets.speech import room
from datasets.speech.clip import Clip, Sound, loudness
from kibitz.voice.sound import SAMPLE_RATE
from kibitz.voice.spectrogram import WINDOW

LEAD_IN = 4800
"""Samples before a window, whose echo reaches into it. The echo of its own end wraps into these."""
TRACK = LEAD_IN + WINDOW
_OCTAVES_ABOVE_500_HZ = np.log2(np.clip(rfftfreq(TRACK, 500 / SAMPLE_RATE), 1, 8), dtype="f4")


class Surroundings:
    def __init__(self, talk: Sequence[Clip], music: Sequence[Sound], count: int) -> None:
        rng = np.random.default_rng(0)
        self._music = music
        self._noises = [room.table_noise(3 * TRACK, talk, rng) for _ in range(count)]
        self._hisses = [room.hiss(2 * TRACK, rng) for _ in range(count)]
        self._echoes = [rfft(room.echo(rng), TRACK) for _ in range(count)]
        self._microphones = [room.microphone(TRACK, rng) for _ in range(count)]

    def heard(self, track: Sound, rng: Random) -> Sound:
        """The track's word is at unit loudness."""
        voice, noise = rfft(track), np.zeros(TRACK, "f4")
        if rng.random() < 0.4:
            voice = _darker_or_brighter(voice, rng)
        if rng.random() < 0.75:
            voice *= pick(rng, self._echoes)
        for sounds, chance, decibels in (
            (self._noises, 0.7, (7, 24)),
            (self._music, 0.1, (5, 25)),
            (self._hisses, 0.8, (15, 60)),
        ):
            if rng.random() < chance:
                noise += _stretch_of(pick(rng, sounds), rng) * room.gain(-rng.uniform(*decibels))
        sound = irfft((voice + rfft(noise)) * pick(rng, self._microphones))
        ceiling = np.abs(sound).max() * (rng.uniform(0.3, 1) if rng.random() < 0.1 else 1)
        return np.asarray(np.clip(sound / (ceiling + 1e-9), -1, 1), "f4")


def _darker_or_brighter(spectrum: Sound, rng: Random) -> Sound:
    """As loud as before. Noise drowns the "y" of a dark voice, and its rhythm must then tell."""
    tilted = spectrum * 10 ** (_OCTAVES_ABOVE_500_HZ * rng.uniform(-7, 4) / 20)
    return np.asarray(tilted * float(np.linalg.norm(spectrum) / (np.linalg.norm(tilted) + 1e-9)))


def _stretch_of(sound: Sound, rng: Random) -> Sound:
    """As long as a track, at unit loudness."""
    stretch = sound[rng.integers(len(sound) - TRACK) :][:TRACK]
    return stretch / loudness(stretch)
