"""MBROLA's voices: over fifty people, each recorded making every passage from a sound to the next.

Each says the call and made-up words that differ from it in a sound or two, in any tune and at any
pace. So the voice tells the spotter nothing, and the sounds tell it everything.
"""

from __future__ import annotations

import struct
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from datasets.painting import Random, log_uniform, pick, pick_by_share
from datasets.speech.clip import Clip, Kind, Sound, read_sound
from datasets.speech.phrases import near_miss, plain_word
from datasets.speech.recordings import shared_files
from kibitz.voice.sound import SAMPLE_RATE

# A voice's symbols for u, o, a, i and e. If it has the like, those for Britain's fronted "oo" (y)
# and for the vowel that its "oh" starts from (@) follow.
_VOWELS = {
    "u o a i e": "br1 br2 br3 br4 cr1 cz1 cz2 es1 es2 es3 es4 gr1 gr2 hb1 hn1 jp1 jp2 jp3 "
    "lt1 mx1 mx2 nz1 pl1 pt1 ro1 tl1 vz1",
    "u o a i e y 2": "bz1 ca2 ee1 fr1 fr3 fr5 fr7 nl2 nl3",
    "u o a i e y 9": "ca1 fr2 fr4 fr6",
    "u o a i e y @": "af1 tr1 tr2",
    "u1 o a i e": "it3 it4",
    "uu o aa ii e": "in1 in2",
    "u: o: a i: e: y: 2:": "de1 de2 de3 de4 de5 de6 de7",
    "u: o: a: i: e:": "la1",
    "u: o: a i: e: }: 2:": "sw1 sw2",
    "u: o a: i E y: 2": "hu1",
    "u: @U A: i: eI": "en1",
    "u @U A i EI": "us1 us2 us3",
}
_SYMBOLS = {
    voice: dict(zip("uoaiey@", symbols.split(), strict=False))
    for symbols, voices in _VOWELS.items()
    for voice in voices.split()
}
VOICES = tuple(_SYMBOLS)
_WITHOUT_A_GLIDE = ("en", "us", "de", "af", "la")
"""The English "o" has its own, and the others stop between two vowels."""
_VOWEL_SOUNDS, _SILENCE_MS = "uoaiey@", 200

_SHARES = {Kind.CALL: 0.46, Kind.YOO_NO: 0.02, Kind.YOU_KNOW: 0.16, Kind.NEAR_MISS: 0.36}


class Phone(NamedTuple):
    sound: str
    milliseconds: float


class Mbrola:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names

    def say(self, rng: Random) -> list[Clip]:
        """Nothing, if the voice lacks one of the passages."""
        name = pick(rng, self._names)
        kind = pick_by_share(rng, _SHARES)
        word = made_up_word(kind, name, rng)
        before, after = _neighbours(rng)
        # An English "oo" starts forward in the mouth, as it does once a "d" is cut off.
        is_cut = not before and word[0].sound in _VOWEL_SOUNDS and rng.random() < 0.35
        lead = [Phone(pick(rng, "dtsln"), 80)] if is_cut else before
        if (said := _spoken(lead + word + after, name, rng)) is None:
            return []
        start = (_SILENCE_MS + sum(phone.milliseconds for phone in lead)) / 1000
        if is_cut:
            since = np.arange(len(said)) - start * SAMPLE_RATE
            said *= np.clip(since / rng.uniform(80, 500), 0, 1)
        voice, text = f"mbrola-{name}", "".join(phone.sound for phone in word)
        if not before and not after:
            return [Clip.alone(said, voice, kind, text)]
        end = start + sum(phone.milliseconds for phone in word) / 1000
        return [Clip(said, voice, kind, text, start, end, in_sentence=True)]


class MbrolaReader(Mbrola):
    def say(self, rng: Random) -> list[Clip]:
        """A word that is not the call, or nothing if the voice lacks one of the passages."""
        name, text = pick(rng, self._names), plain_word(rng)
        phones = [
            Phone(sound, (135 if sound in _VOWEL_SOUNDS else 70) * log_uniform(rng, 0.55, 1.6))
            for sound in text
        ]
        said = _spoken(phones, name, rng)
        return [] if said is None else [Clip.alone(said, f"mbrola-{name}", Kind.NEAR_MISS, text)]


def made_up_word(kind: Kind, voice: str, rng: Random) -> list[Phone]:
    """In four parts: a start, the first vowel, the middle and the end."""
    parts = ["j" if kind in (Kind.YOO_NO, Kind.YOU_KNOW) else "", "u", "n", "o"]
    can_front = "y" in _SYMBOLS[voice]
    if rng.random() < (0.75 if can_front else 0.45):  # As English speakers say it.
        parts[1] = pick(rng, "uyy") if can_front else "u"
        parts[3] = pick(rng, ("ou", "@u", "@y", "@y")) if can_front else "ou"
        parts[3] = parts[3][0] if voice.startswith(_WITHOUT_A_GLIDE) else parts[3]
    if kind is Kind.NEAR_MISS:
        parts = near_miss(parts, rng)
    lengths = [75 * len(parts[0]), rng.uniform(70, 260), 70 * len(parts[2]), rng.uniform(100, 340)]
    if kind is Kind.YOU_KNOW:
        lengths[1], lengths[3] = rng.uniform(40, 90), rng.uniform(180, 360)
    return [
        Phone(sound, length / len(part) * log_uniform(rng, 0.75, 1.3))
        for part, length in zip(parts, lengths, strict=True)
        for sound in part
    ]


def _neighbours(rng: Random) -> tuple[list[Phone], list[Phone]]:
    """Nonsense before and after the word, or nothing."""
    before, after = (_nonsense(rng) if rng.random() < 0.3 else [] for _ in range(2))
    # A consonant that ran on into the word would make another word of it.
    if before and (before[-1].sound not in _VOWEL_SOUNDS or rng.random() < 0.4):
        before.append(Phone("_", log_uniform(rng, 25, 150)))
    if after and rng.random() < 0.25:
        after.insert(0, Phone("_", log_uniform(rng, 25, 150)))
    return before, after


def _nonsense(rng: Random) -> list[Phone]:
    """A few syllables, none of which is a "no"."""
    phones = []
    for _ in range(rng.integers(1, 4)):
        phones += [Phone(pick(rng, "tdsklbpf"), 75), Phone(pick(rng, "aaeeiou"), 120)]
    phones += [Phone(pick(rng, "nstl"), 75)] * (rng.random() < 0.4)
    return [Phone(sound, length * log_uniform(rng, 0.6, 1.5)) for sound, length in phones]


def _spoken(phones: list[Phone], voice: str, rng: Random) -> Sound | None:
    database = shared_files() / "mbrola" / voice / voice
    lines = script(phones, voice, _own_pitch(database) * log_uniform(rng, 0.8, 1.6), rng)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "said.wav")
        command = ["mbrola", "-v", "0.5", str(database), "-", str(path)]
        failed = subprocess.run(command, input=lines.encode(), capture_output=True).returncode
        return None if failed else read_sound(path)


def script(phones: list[Phone], voice: str, pitch: float, rng: Random) -> str:
    """A line for each sound: its symbol, its length, and its pitch at half of that."""
    fall = np.linspace(-0.5, 0.5, len(phones)) * rng.normal(-3, 5)
    pitches = pitch * 2 ** ((fall + rng.normal(0, 1.5, len(phones))) / 12)
    lines = [
        f"{_SYMBOLS[voice].get(sound, sound)} {milliseconds:.0f} 50 {hertz:.0f}"
        for (sound, milliseconds), hertz in zip(phones, pitches, strict=True)
    ]
    return "\n".join([f"_ {_SILENCE_MS}", *lines, "_ 250", ""])


def _own_pitch(database: Path) -> float:
    """The header has the rate of sampling, and the one period that all recordings were given."""
    with database.open("rb") as file:
        header = file.read(32)
    rate, period = struct.unpack_from("<hB", header, 19 if any(header[13:15]) else 23)
    return float(rate / period)
