"""Real voices from Debian's packages. None shares a source with the measure-only clips.

Asterisk's English and Mexican Spanish prompts, Tux Paint and GCompris do, and must stay out.
"""

from __future__ import annotations

import os
import zlib
from pathlib import Path

import numpy as np

from datasets.cache import cached
from datasets.speech.adventures import queen_lines, sky_lines
from datasets.speech.clip import Clip, Kind, Sound, read_sound, spoken_span

_TALK = {
    "training": (
        "games/fillets-ng/sound/[a-c]*/cs/*.ogg",
        "games/fillets-ng/sound/[a-b]*/nl/*.ogg",
        "asterisk/sounds/fr_CA_f_June/c*.g722",
        "asterisk/sounds/ru_RU_f_IvrvoiceRU/c*.g722",
    ),
    "development": ("pocketsphinx/test/data/*/*.wav", "games/fillets-ng/sound/[t-z]*/nl/*.ogg"),
    "test": ("games/fillets-ng/sound/[t-z]*/cs/*.ogg",),
}
_WORDS = {
    "training": (
        "klettres/[!m]*/*/*.ogg",
        "ktuberling/sounds/[!g]*/*.*",
        "games/hedgewars/Data/Sounds/voices/*/*.ogg",
        "asterisk/sounds/fr_CA_f_June/digits/*",
        "asterisk/sounds/ru_RU_f_IvrvoiceRU/digits/*",
    ),
    "development": ("ktuberling/sounds/g*/*.*",),
}
_LONG_WORDS = (
    "kajongg/voices/**/*.ogg",
    "qabcs/abcs/[def]*/sounds/words/*.ogg",
    "asterisk/sounds/fr/[dlp]*/*.gsm",
)
_SIXTEENTHS = {"training": range(1, 11), "development": (0,), "test": (15,)}
_COUNTERS = {"training": ("it_IT_f_Menardi",), "development": ("es", "it_IT_m_Carlo")}
"""Folders of Asterisk prompts; `es` is Colombian."""
_ENDING_IN_UNO = [f"{tens}1" for tens in range(2, 10)]


def shared_files() -> Path:
    return Path(os.environ.get("KIBITZ_SOUNDS", "/usr/share"))


def talk(split: str) -> list[Clip]:
    """Sentences with no call in them: Czech, Dutch, French and Russian, and acted English."""
    return dialogue(split) + _read(_TALK[split], Kind.TALK)


def dialogue(split: str) -> list[Clip]:
    """The splits share their actors, but no line."""
    [path] = _files("scummvm/flight-of-the-amazon-queen/queen.1c")
    return cached(f"speech-dialogue-{split}", lambda: list(queen_lines(path, _SIXTEENTHS[split])))


def sky() -> list[Clip]:
    [path] = _files("scummvm/beneath-a-steel-sky/sky.dsk")
    return cached("speech-sky", lambda: list(sky_lines(path)))


def words(split: str) -> list[Clip]:
    """Single words, letters and shouts, in some thirty languages."""
    return _read(_WORDS[split], Kind.NEAR_MISS)


def long_words() -> list[Clip]:
    """For development: mahjong players' calls, the names of things, and slow French prompts."""
    return [clip for clip in _read(_LONG_WORDS, Kind.NEAR_MISS) if clip.end - clip.start < 1.5]


def counting(split: str) -> list[Clip]:
    """People's "uno", with their other numbers, days and months."""
    clips = []
    for voice in _COUNTERS[split]:
        for path in _files(f"asterisk/sounds/{voice}/digits/*"):
            if path.stem == "1" or not path.stem.endswith("1"):
                kind = Kind.CALL if path.stem == "1" else Kind.NEAR_MISS
                clips.append(Clip.alone(read_sound(path), voice, kind, path.stem))
            elif voice.startswith("it") and path.stem in _ENDING_IN_UNO:
                clip = Clip.alone(_after_the_t(read_sound(path)), voice, Kind.CALL, "uno")
                if 0.28 < clip.end - clip.start < 0.48:  # Or it was cut in the wrong place.
                    clips.append(clip)
    return clips


def short_prompts() -> list[Clip]:
    """A word or two from the development speakers. Their long prompts say "press one"."""
    patterns = ("asterisk/sounds/es/[!v]*.gsm", "asterisk/sounds/it_IT_m_Carlo/*.g722")
    clips = _read(patterns, Kind.NEAR_MISS)
    return [clip for clip in clips if clip.end - clip.start < 1 and "one" not in clip.text]


def _after_the_t(sound: Sound) -> Sound:
    """The "uno" of "ventuno" or "trentuno", whose "t" is the word's last silence."""
    first = round((spoken_span(sound)[1] - 0.6) * 100)
    frames = sound[: len(sound) // 160 * 160].reshape(-1, 160)
    levels = frames.std(axis=1)
    closure = max(first, 0) + int(levels[max(first, 0) : first + 42].argmin())
    vowel = closure + int(np.argmax(levels[closure:] > 0.5 * levels[closure:].max()))
    tail = frames[vowel:].ravel()
    return np.pad(tail * np.minimum(np.arange(len(tail), dtype="f4") / 400, 1), (2400, 0))


def music() -> list[Sound]:
    return cached("speech-music", lambda: list(map(read_sound, _files("asterisk/moh/*.g722"))))


def _files(pattern: str) -> list[Path]:
    if not (paths := sorted(shared_files().glob(pattern))):
        raise FileNotFoundError(f"There is no {shared_files() / pattern}: see docs/training.md.")
    return paths


def _read(patterns: tuple[str, ...], kind: Kind) -> list[Clip]:
    def read() -> list[Clip]:
        paths = [path for pattern in patterns for path in _files(pattern)]
        sounds = ((path, read_sound(path)) for path in paths if path.suffix != ".txt")
        return [
            Clip.alone(sound, path.parent.name, kind, path.stem)
            for path, sound in sounds
            if len(sound) > 2000
        ]

    # Named by its sources, so that a new one is not hidden by an earlier run's file.
    return cached(f"speech-recordings-{zlib.crc32(repr((patterns, kind)).encode())}", read)
