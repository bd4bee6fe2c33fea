"""Calls in real voices, joined from the syllables that KLettres recorded for children.

Without them every call would be synthetic, and "a real voice" would mean "not a call".
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from datasets.painting import Random, pick
from datasets.speech.clip import Clip, Kind, Sound, loudness, read_sound, spoken_span
from datasets.speech.recordings import shared_files
from kibitz.voice.sound import SAMPLE_RATE

_LANGUAGES = ("es", "it", "pt_BR", "ru")
# These lack one of the call's halves, and borrow it from another speaker.
_FIRSTS_ONLY, _SECONDS_ONLY = ("uk", "de", "nds"), ("en", "en_GB", "ml")
_NEAR_FIRSTS = ("a", "e", "i", "o", "o", "ma", "mo", "so", "to", "pi", "bo", "ne", "ro", "lo")
_NEAR_SECONDS = (
    "na", "na", "ne", "ni", "lo", "do", "so", "to", "ro", "ma", "ba", "vo", "co", "go", "ve",
    "me", "my", "saw", "say",
)  # fmt: skip
_OVERLAP = SAMPLE_RATE // 30


def spliced_words(rng: Random, count: int = 900) -> Iterator[Clip]:
    spoken = {name: _syllables(name) for name in _LANGUAGES + _FIRSTS_ONLY + _SECONDS_ONLY}
    for _ in range(count):
        one = other = pick(rng, _LANGUAGES)
        if rng.random() < 0.35:
            one = pick(rng, _LANGUAGES + _FIRSTS_ONLY)
            other = pick(rng, _LANGUAGES + _SECONDS_ONLY * 2)
        first, second, draw = "u", "no", rng.random()
        if draw < 0.33:
            first = pick(rng, [name for name in _NEAR_FIRSTS if name in spoken[one]])
        if 0.23 < draw < 0.55:
            second = pick(rng, [name for name in _NEAR_SECONDS if name in spoken[other]])
        kind = Kind.CALL if first + second == "uno" else Kind.NEAR_MISS
        word = _joined(spoken[one][first], spoken[other][second], rng)
        yield Clip.alone(word, f"klettres-{one}-{other}", kind, first + second)


def _syllables(language: str) -> dict[str, Sound]:
    wanted = {"u", "no", *_NEAR_FIRSTS, *_NEAR_SECONDS}
    paths = sorted((shared_files() / "klettres" / language).glob("*/*.ogg"))
    return {path.stem: read_sound(path) for path in paths if path.stem in wanted}


def _joined(first: Sound, second: Sound, rng: Random) -> Sound:
    (start, end), (second_start, _) = spoken_span(first, 15), spoken_span(second, 20)
    cut = min(end - 0.02, start + rng.uniform(0.13, 0.3))
    head = first[: round(cut * SAMPLE_RATE)]
    tail = second[round((second_start + rng.uniform(0.01, 0.04)) * SAMPLE_RATE) :]
    level = rng.uniform(0.5, 1.2) * loudness(head[-1600:]) / loudness(tail[:4800])
    return crossfaded(head, tail * level)


def crossfaded(head: Sound, tail: Sound) -> Sound:
    fade = np.linspace(0, 1, _OVERLAP, dtype="f4")
    seam = head[-_OVERLAP:] * (1 - fade) + tail[:_OVERLAP] * fade
    return np.concatenate([head[:-_OVERLAP], seam, tail[_OVERLAP:]], dtype="f4")
