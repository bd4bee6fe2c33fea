"""The same word with the tongue further forward, as in much of Britain, Australia and California.

Few synthetic voices say "oo" and "oh" that way.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.signal import istft, stft  # type: ignore[import-untyped]

from datasets.painting import Random
from datasets.speech.clip import Clip, Sound
from kibitz.voice.sound import SAMPLE_RATE

_FRAMING = {"fs": SAMPLE_RATE, "nperseg": 400, "noverlap": 300, "nfft": 512}
_POLES = 18
_LAGS = np.abs(np.subtract.outer(np.arange(_POLES), np.arange(_POLES)))
# In hertz. The second formant of a back vowel moves; the first and third stay.
_BELOW, _SECOND_FORMANT, _ABOVE = 520, 1000, 2600
_MOST_RAISED = {0.15: 0.8, 0.45: 0.15, 0.75: 0.7}
"""By the share of the word that has been said. The "n" is at the front already."""
_MOST_GAIN = 20


def fronted(clip: Clip, rng: Random) -> Clip:
    pitches, times, spectrum = stft(np.pad(clip.samples, (0, 400)), **_FRAMING)
    knots = np.interp(list(_MOST_RAISED), (0, 1), (clip.start, clip.end))
    raised = 1 + rng.uniform(0.3, 1, len(knots)) * list(_MOST_RAISED.values())
    seconds = np.interp(times, knots, _SECOND_FORMANT * raised)
    for frame, envelope, second in zip(spectrum.T, _envelopes(spectrum.T), seconds, strict=True):
        source = np.interp(
            pitches,
            (0, _BELOW, second, _ABOVE, pitches[-1]),
            (0, _BELOW, _SECOND_FORMANT, _ABOVE, pitches[-1]),
        )
        # A higher formant is a weaker one.
        moved = np.interp(source, pitches, envelope) * (source + 1) / (pitches + 1)
        frame *= np.minimum(moved / envelope, _MOST_GAIN)
    return replace(clip, samples=istft(spectrum, **_FRAMING)[1][: len(clip.samples)].astype("f4"))


def _envelopes(frames: Sound) -> Sound:
    """The throat's response in each frame, without the voice's harmonics: linear prediction."""
    correlation = np.fft.irfft(np.abs(frames).astype("f8") ** 2)[:, : _POLES + 1]
    correlation *= np.exp(-((0.025 * np.arange(_POLES + 1)) ** 2) / 2)
    correlation[:, 0] = correlation[:, 0] * 1.00001 + 1e-20
    weights = np.linalg.solve(correlation[:, _LAGS], correlation[:, 1:, None])[..., 0]
    inverse = np.fft.rfft(np.insert(-weights, 0, 1, axis=1), _FRAMING["nfft"])
    return np.asarray(1 / np.abs(inverse), "f4")
