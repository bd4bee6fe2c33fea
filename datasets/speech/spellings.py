"""The call and its near misses, written for the voices of languages that read a word as spelt."""
# ruff: noqa: RUF001  (Cyrillic letters)

from __future__ import annotations

import re

from datasets.painting import Random, pick, pick_by_share
from datasets.speech.clip import Kind
from datasets.speech.phrases import Phrase, near_miss, plain_word

_CYRILLIC = dict(zip("abdefgiklmnoprstuv", "абдефгиклмнопрстув", strict=True))
_LETTERS = {
    "de": {"v": "w", "ai": "ei"},
    "eo": {"ou": "oŭ"},
    "fr": {"j": "y", "u": "ou", "e": "é", "ai": "aï"},
    "ky": _CYRILLIC | {"ju": "ю"},
    "mk": _CYRILLIC | {"j": "ј"},
    "pl": {"v": "w", "ou": "oł"},
    # Without its stress marks, a Russian voice says "una".
    "ru": _CYRILLIC | {"ju": "ю", "u": "у́", "o": "о́", "ou": "о́у", "e": "э"},
    "sq": {},
    "uk": _CYRILLIC | {"ju": "ю", "i": "і"},
}
LANGUAGES = frozenset(_LETTERS)
_SHARES = {Kind.CALL: 0.44, Kind.YOU_KNOW: 0.18, Kind.NEAR_MISS: 0.38}


def spelt_phrase(rng: Random, language: str) -> Phrase:
    kind = pick_by_share(rng, _SHARES)
    sounds = {
        Kind.CALL: ("uno", "uno", "unou"),
        Kind.YOU_KNOW: ("ju no", "ju nou", "ju nou"),
        Kind.NEAR_MISS: (plain_word(rng), "".join(near_miss(["", "u", "n", "o"], rng))),
    }[kind]
    return Phrase(kind, language, spelt(pick(rng, sounds), language))


def spelt(sounds: str, language: str) -> str:
    letters = _LETTERS[language]
    longest_first = "|".join([*sorted(letters, key=len, reverse=True), "."])
    return re.sub(longest_first, lambda match: letters.get(match[0], match[0]), sounds)
