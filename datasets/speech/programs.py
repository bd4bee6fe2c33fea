"""The voices of eSpeak NG, Flite, Pico, RHVoice and Festival, which say one word at a time."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from datasets.painting import Random, pick
from datasets.speech.clip import Clip, Kind, read_sound
from datasets.speech.phrases import EVERY_OTHER_WORD, Phrase, any_phrase
from datasets.speech.spellings import LANGUAGES, spelt_phrase

_ENGLISH_SPELLING = {Kind.CALL: "oono", Kind.YOO_NO: "yoono", Kind.YOU_KNOW: "you know"}
_ACCENTS = (
    "en-us", "en-us", "en-gb", "en-gb-x-rp", "en-gb-scotland", "en-gb-x-gbclan", "en-gb-x-gbcwmd",
    "en-029", "es", "es-419", "it",
)  # fmt: skip

_FILE = "said.wav"
_PICO_CALLS = {"en-GB": '"u:.n@_U', "en-US": '"u:.no_U'}
_FESTIVAL_CALLS = {"don_diphone": '(lex.add.entry \'("oono" n (((uu) 1) ((n ou) 0))))'}
"""For a voice that would read it as "on-oh"."""


class Espeak:
    def __init__(self, variants: tuple[str, ...]) -> None:
        self._variants = variants

    def say(self, rng: Random) -> list[Clip]:
        accent, variant = pick(rng, _ACCENTS), pick(rng, self._variants)
        phrase = any_phrase(rng, accent[:2])
        accent = accent if accent.startswith(phrase.language) else "en-us"
        manner = ["-s", str(rng.integers(110, 200)), "-p", str(rng.integers(25, 85))]
        text = _spelt(phrase) + pick(rng, "!.?")
        command = ["espeak-ng", "-v", f"{accent}+{variant}", *manner, "-w", _FILE, text]
        return [_recorded(command, f"espeak-{variant}", phrase)]


class Flite:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names

    def say(self, rng: Random) -> list[Clip]:
        name = pick(rng, self._names)
        if (phrase := _phrase_in("en", rng)) is None:
            return []
        pace = f"duration_stretch={rng.uniform(0.8, 1.3):.2f}"
        command = ["flite", "-voice", name, "--setf", pace, "-t", _spelt(phrase), "-o", _FILE]
        return [_recorded(command, f"flite-{name}", phrase)]


class Pico:
    def __init__(self, locales: tuple[str, ...]) -> None:
        self._locales = locales

    def say(self, rng: Random) -> list[Clip]:
        locale = pick(rng, self._locales)
        if (phrase := _phrase_in(locale[:2], rng)) is None:
            return []
        word = _spelt(phrase)
        if phrase.kind is Kind.CALL and locale in _PICO_CALLS:
            word = f"<phoneme ph='{_PICO_CALLS[locale]}'/>"
        speed, pitch = rng.integers(70, 140), rng.integers(60, 140)
        text = f"<speed level='{speed}'><pitch level='{pitch}'>{word}{pick(rng, '!.?')}"
        return [_recorded(["pico2wave", "-l", locale, "-w", _FILE, text], f"pico-{locale}", phrase)]


class RhVoice:
    def __init__(self, languages: Mapping[str, str]) -> None:
        self._languages = languages

    def say(self, rng: Random) -> list[Clip]:
        name = pick(rng, list(self._languages))
        if (phrase := _phrase_in(self._languages[name], rng)) is None:
            return []
        manner = ["-r", str(rng.integers(70, 130)), "-t", str(rng.integers(75, 140))]
        command = ["RHVoice-test", "-p", name, *manner, "-o", _FILE]
        return [_recorded(command, f"rhvoice-{name}", phrase, _spelt(phrase) + pick(rng, "!.?"))]


class Festival:
    """Slow, because it starts afresh for each word."""

    def __init__(self, languages: Mapping[str, str]) -> None:
        self._languages = languages

    def say(self, rng: Random) -> list[Clip]:
        name = pick(rng, list(self._languages))
        if (phrase := _phrase_in(self._languages[name], rng)) is None:
            return []
        if not (text := _spelt(phrase) + pick(rng, "!.?")).isascii():
            return []
        script = (
            f"(voice_{name}) {_FESTIVAL_CALLS.get(name, '')}"
            f"(Parameter.set 'Duration_Stretch {rng.uniform(0.8, 1.3):.2f})"
            f'(utt.save.wave (utt.synth (Utterance Text "{text}")) "{_FILE}" \'riff)'
        )
        return [_recorded(["festival", "--pipe"], f"festival-{name}", phrase, script)]


def festival_words(name: str) -> list[Clip]:
    """For the voices of languages that read "uno" as Spanish does. They never vary a word."""
    words = sorted(filter(str.isascii, {*EVERY_OTHER_WORD["es"], *EVERY_OTHER_WORD["it"]}))
    texts = [(Kind.CALL, text) for text in ("uno.", "uno!", "uno?", "uuno.", "uunoo!") * 7]
    texts += [(Kind.NEAR_MISS, f"{word}.") for word in words]
    with tempfile.TemporaryDirectory() as folder:
        script = [f"(voice_{name})"] + [
            f'(utt.save.wave (utt.synth (Utterance Text "{text}")) "{folder}/{number}.wav" \'riff)'
            for number, (_, text) in enumerate(texts)
        ]
        subprocess.run(["festival", "--pipe"], input="\n".join(script).encode(), check=True)
        return [
            Clip.alone(read_sound(Path(folder, f"{number}.wav")), f"festival-{name}", kind, text)
            for number, (kind, text) in enumerate(texts)
        ]


def _phrase_in(language: str, rng: Random) -> Phrase | None:
    """None for a "YOO-no", which these voices would say just as they say "you know"."""
    phrase = spelt_phrase(rng, language) if language in LANGUAGES else any_phrase(rng, language)
    return phrase if phrase.language == language and phrase.kind is not Kind.YOO_NO else None


def _spelt(phrase: Phrase) -> str:
    if phrase.is_spelt or phrase.language in LANGUAGES:
        return phrase.word
    return _ENGLISH_SPELLING[phrase.kind] if phrase.language == "en" else "uno"


def _recorded(command: list[str], voice: str, phrase: Phrase, text: str = "") -> Clip:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(command, input=text.encode(), cwd=folder, check=True)
        return Clip.alone(read_sound(Path(folder, _FILE)), voice, phrase.kind, _spelt(phrase))
