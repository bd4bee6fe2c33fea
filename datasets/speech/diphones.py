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

from datasets.painting import Random, log_uniform, pick
from datasets.speech.clip import Clip, Kind, read_sound
from datasets.speech.recordings import shared_files
from kibitz.voice.sound import SAMPLE_RATE

# A voice's symbols for u, o, a, i and e, and for Britain's fronted "oo" if it has the like.
_VOWELS = {
    "u o a i e": "br1 br2 br3 br4 cr1 cz1 cz2 es1 es2 es3 es4 gr1 gr2 hb1 jp1 jp2 jp3 "
    "mx1 mx2 pl1 pt1 ro1 tl1 vz1",
    "u o a i e y": "af1 bz1 ca1 ca2 ee1 fr1 fr2 fr3 fr4 fr5 fr6 fr7 nl2 nl3 tr1 tr2",
    "u1 o a i e": "it3 it4",
    "uu o aa ii e": "in1 in2",
    "u: o: a i: e: y:": "de1 de2 de3 de5 de6 de7",
    "u: o: a i: e: }:": "sw1 sw2",
    "u: o a: i E y:": "hu1",
    "u: @U A: i: eI": "en1",
    "u @U A i EI": "us1 us2 us3",
}
_SYMBOLS = {
    voice: dict(zip("uoaiey", symbols.split(), strict=False))
    for symbols, voices in _VOWELS.items()
    for voice in voices.split()
}
VOICES = tuple(_SYMBOLS)
_WITHOUT_A_GLIDE = ("en", "us", "de", "af")
"""The English "o" has its own, and the others stop between two vowels."""
_SILENCE_MS = 200

_SHARES = {Kind.CALL: 0.48, Kind.YOO_NO: 0.02, Kind.YOU_KNOW: 0.08, Kind.NEAR_MISS: 0.42}
# No faint first consonant: at a table, "Luno" cannot be told from a call that starts roughly.
_OTHER_SOUNDS = (
    ("s", "t", "k", "p", "f", "st", "alg", "ning", "nes", "at", "kom"),
    ("a", "e", "i", "o", "o", "ue", "ua"),
    ("l", "d", "t", "s", "r", "b", "k", "v", "m", "nd", "nt", "rn"),
    ("a", "a", "e", "i", "", "ai", "ik", "as"),
)


class Phone(NamedTuple):
    sound: str
    milliseconds: float


class Mbrola:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names

    def say(self, rng: Random) -> list[Clip]:
        """Nothing, if the voice lacks one of the passages."""
        name = pick(rng, self._names)
        kind = list(_SHARES)[rng.choice(len(_SHARES), p=list(_SHARES.values()))]
        phones = made_up_word(kind, name, rng)
        # An English "oo" starts forward in the mouth, as it does once a "d" is cut off.
        is_cut = phones[0].sound in "uoaiey" and rng.random() < 0.35
        lead = [Phone(pick(rng, "dtsln"), 80)] * is_cut
        database = shared_files() / "mbrola" / name / name
        pitch = _own_pitch(database) * log_uniform(rng, 0.8, 1.6)
        lines = script(lead + phones, name, pitch, rng)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "said.wav")
            command = ["mbrola", "-v", "0.5", str(database), "-", str(path)]
            if subprocess.run(command, input=lines.encode(), capture_output=True).returncode:
                return []
            said = read_sound(path)
        for phone in lead:
            cut = (_SILENCE_MS + phone.milliseconds) * SAMPLE_RATE / 1000
            said *= np.clip((np.arange(len(said)) - cut) / rng.uniform(80, 500), 0, 1)
        text = "".join(phone.sound for phone in phones)
        return [Clip.alone(said, f"mbrola-{name}", kind, text)]


def made_up_word(kind: Kind, voice: str, rng: Random) -> list[Phone]:
    """In four parts: a start, the first vowel, the middle and the end."""
    parts = ["j" if kind in (Kind.YOO_NO, Kind.YOU_KNOW) else "", "u", "n", "o"]
    if rng.random() < 0.45:  # As English speakers say it.
        parts[3] = "o" if voice.startswith(_WITHOUT_A_GLIDE) else "ou"
        parts[1] = "y" if "y" in _SYMBOLS[voice] and rng.random() < 0.5 else "u"
    if kind is Kind.NEAR_MISS:
        for part in rng.choice(len(parts), pick(rng, (1, 1, 2)), replace=False):
            parts[part] = pick(rng, _OTHER_SOUNDS[part])
    lengths = [75 * len(parts[0]), rng.uniform(90, 260), 70 * len(parts[2]), rng.uniform(120, 340)]
    if kind is Kind.YOU_KNOW:
        lengths[1], lengths[3] = rng.uniform(40, 90), rng.uniform(180, 360)
    return [
        Phone(sound, length / len(part) * log_uniform(rng, 0.75, 1.3))
        for part, length in zip(parts, lengths, strict=True)
        for sound in part
    ]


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
