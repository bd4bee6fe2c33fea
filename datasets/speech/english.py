"""Calls in English actors' voices: the vowel of one's "do" or "who", joined to a "no".

Few synthetic voices have the fronted vowels of Britain. Near misses are joined in the same way, so
that the seam says nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.signal import butter, sosfiltfilt  # type: ignore[import-untyped]

from datasets.painting import Random, pick, pick_by_share
from datasets.speech import recordings
from datasets.speech.clip import Clip, Kind, Sound, loudness
from datasets.speech.splices import crossfaded
from datasets.speech.transcripts import Word, transcripts
from kibitz.voice.sound import SAMPLE_RATE

_SOURCES = {
    "oo": "OOH WHO WHO'S TOO TWO DO SOON MOVE ROOM TRUE BLUE FOOD COOL FOOL THROUGH YOU NEW USE "
    "TOOL SHOOT PROOF PROVE LOSE CHOOSE SUIT GROUP JUICE BOOT",
    "you": "YOU USE",
    "vowel": "OH GO SO ME SEE BE WE HE SAY WAY MY I WHY FOR MORE CAR ARE HER",
    "no": "NO KNOW",
    "syllable": "GO SO LOW SHOW NOW ME NOT KNEE NAME NEED NICE MY MORE NEW THOUGH",
}
_SHARES = {("oo", "no"): 0.5, ("you", "no"): 0.14, ("vowel", "no"): 0.2, ("oo", "syllable"): 0.16}
_KINDS = {("oo", "no"): Kind.CALL, ("you", "no"): Kind.YOU_KNOW}
_AFTER_A_Y, _BARE_VOWELS = ("YOU", "NEW", "USE"), ("OOH", "OH", "I", "ARE")
_QUEEN_LINES, _NEAREST_VOICES = 2400, 5
_FRAME = SAMPLE_RATE // 100
_VOWEL_BAND = butter(2, (200, 1200), "band", fs=SAMPLE_RATE, output="sos")
_VOICE_BANDS = (2, 6, 10, 16, 24, 34, 46, 60, 76, 94, 114, 136, 160)

Line = tuple[Clip, list[Word]]


class Half(NamedTuple):
    text: str
    sound: Sound
    voice: Sound
    """The lines do not say who speaks, so halves are paired by their pitch and timbre."""


def lines(split: str) -> list[Line]:
    """The splits share their actors. Queen's lines of either are also trained on as plain talk."""
    sky, queen = recordings.sky(), recordings.dialogue("training")[:_QUEEN_LINES]
    heard = [*transcripts("sky", sky), *transcripts("queen", queen)]
    every = enumerate(zip(sky + queen, heard, strict=True))
    return [line for number, line in every if (number % 8 == 0) == (split == "development")]


def you_knows(said: list[Line]) -> Iterator[Clip]:
    for clip, words in said:
        for first, second in pairwise(words):
            if (first.text, second.text) == ("YOU", "KNOW"):
                span = first.times[0] - 0.03, second.times[-1] + 0.1
                yield Clip(clip.samples, clip.voice, Kind.YOU_KNOW, "you know", *span, True)


def spliced_words(said: list[Line], count: int, rng: Random) -> Iterator[Clip]:
    halves = {part: [half for line in said for half in _halves(line, part)] for part in _SOURCES}
    for _ in range(count):
        parts = pick_by_share(rng, _SHARES)
        head, tails = pick(rng, halves[parts[0]]), halves[parts[1]]
        unlike = np.linalg.norm([tail.voice - head.voice for tail in tails], axis=1)
        tail = tails[rng.choice(np.argsort(unlike)[:_NEAREST_VOICES])]
        kind = _KINDS.get(parts, Kind.NEAR_MISS)
        word = _joined(head.sound, tail.sound, rng)
        yield Clip.alone(word, "actors", kind, f"{head.text}+{tail.text}")


def _halves(line: Line, part: str) -> Iterator[Half]:
    """Only from words that are said loudly and at length."""
    clip, words = line
    for word, after in pairwise([*words, Word("", (len(clip.samples) / SAMPLE_RATE + 1,))]):
        limit = round(100 * after.times[0])
        if word.text not in _SOURCES[part].split():
            continue
        first, last = _vowel_of(word, clip.samples, limit)
        if part in ("no", "syllable"):
            is_long, lead = last - first >= 16, 7 if word.text.startswith("KN") else 5
            first, last = max(0, round(100 * word.times[0]) - lead), min(last + 4, limit)
        elif part == "you":
            is_long, first = last - first >= 8, max(0, min(first, round(100 * word.times[0]) - 4))
        else:
            first += (last - first) // 3 * (word.text in _AFTER_A_Y)
            first += 2 * (word.text not in _BARE_VOWELS)
            is_long = last - first >= 12
        if is_long:
            sound = clip.samples[first * _FRAME : last * _FRAME]
            yield Half(word.text, sound, _voice_in(clip.samples))


def _vowel_of(word: Word, samples: Sound, limit: int) -> tuple[int, int]:
    """In hundredths of a second: outwards from its loudest moment. Empty if the word is faint."""
    low = np.pad(sosfiltfilt(_VOWEL_BAND, samples), (0, -len(samples) % _FRAME))
    levels = np.convolve(low.reshape(-1, _FRAME).std(axis=1), np.ones(3), "same")
    times = [round(100 * time) for time in word.times]
    vowel = next((at for c, at in zip(word.text, times, strict=True) if c in "AEIOU"), times[-1])
    earliest = max(vowel - 4, times[0] + 2 * (word.text[0] not in "AEIOU"))
    latest = min(limit - 2, len(levels), times[-1] + 16)
    if min(latest, vowel + 13) <= earliest:
        return 0, 0
    first = last = earliest + int(levels[earliest : min(latest, vowel + 13)].argmax())
    if (peak := levels[first]) < 0.4 * levels.max():
        return 0, 0
    while first > earliest and levels[first - 1] > 0.5 * peak:
        first -= 1
    while last < latest and levels[last] > 0.25 * peak:
        last += 1
    return first, last


def _voice_in(samples: Sound) -> Sound:
    track = import_module("parselmouth").Sound(samples.astype("f8"), SAMPLE_RATE)
    pitches = track.to_pitch(0.02, 70, 450).selected_array["frequency"]
    pitch = np.median(pitches[pitches > 0]) if pitches.any() else 150
    frames = np.pad(samples, (0, -len(samples) % 512)).reshape(-1, 512)
    power = np.abs(np.fft.rfft(frames * np.hanning(512))) ** 2
    loud = power[power.sum(axis=1) >= np.median(power.sum(axis=1))]
    timbre = np.log(np.add.reduceat(loud, _VOICE_BANDS, axis=1)[:, :-1] + 1e-6).mean(axis=0)
    return np.array([8 * np.log(pitch), *(0.7 * (timbre - timbre.mean()))], "f4")


def _joined(head: Sound, tail: Sound, rng: Random) -> Sound:
    head = head[: round(rng.uniform(0.13, 0.26) * SAMPLE_RATE)]
    word = crossfaded(head, tail * (rng.uniform(0.5, 1.1) * loudness(head) / loudness(tail)))
    edges = (0, int(rng.integers(80, 500)), len(word) - 400, len(word))
    word *= np.interp(np.arange(len(word)), edges, (0, 1, 1, 0)).astype("f4")
    return np.pad(word, (2400, 3200))
