"""What the voices are given to say. The near misses are words that sound like the call."""
# ruff: noqa: RUF001  (phonetic letters)

from __future__ import annotations

from dataclasses import dataclass

from datasets.painting import Random, pick, pick_by_share
from datasets.speech.clip import Kind

# fmt: off
_ENGLISH_CALLS = (
    "ˈuːnoʊ", "ˈuːnoʊ", "ˈuːnoʊ", "ˈuːnˌoʊ", "ˈuːnɔː",
)
_LATIN_CALLS = ("ˈuno", "ˈuno", "ˈuːno", "ˈunɔ")
_YOO_NO = ("jˈuːnoʊ",)
_YOU_KNOW = ("juː nˈoʊ", "juː nˈoʊ", "jə nˈoʊ", "jʊ nˈoʊ", "juː nˌoʊ")

NEAR_MISSES = {
    "en": (
        "no", "no no", "oh no", "oh no", "oh, no", "who knows", "who knew", "Bruno", "Juno",
        "do not", "I know", "we know", "to know", "dunno", "don't know", "do you know", "undo",
        "undo", "ooh", "ooh nice", "ooh look", "soon", "moon", "noon", "tuna", "lunar", "sooner",
        "sumo", "judo", "Pluto", "Hugo", "mono", "Reno", "piano", "window", "who now", "you now",
        "uh oh", "oh well", "hello", "go on", "blue nine", "blue one", "blue, no", "two more",
        "new one", "you go", "your go", "you won", "unknown", "onto", "owner", "only", "woman",
        "you don't", "you need", "unit", "menu", "zero", "yellow", "too low", "oops", "move",
        "Oona", "Ono", "ouzo", "hoodoo", "euro", "although", "um no", "hmm", "no move", "one",
    ),
    "es": (
        "una", "una", "une", "uña", "humo", "uso", "hubo", "ninguno", "alguno", "ayuno", "bueno",
        "mano", "mono", "vino", "pino", "tono", "lleno", "luna", "cuna", "mundo", "punto", "junio",
        "número", "nudo", "mudo", "puro", "oro", "ojo", "turno", "no", "o no", "único", "unir",
    ),
    "it": (
        "una", "nuovo", "uovo", "uomo", "nessuno", "ognuno", "sono", "buono", "anno", "nonno",
        "meno", "fumo", "muro", "lupo", "urlo", "uva", "giorno", "numero", "unto", "suono",
    ),
}
_COUNTS_AND_COLOURS = {
    "en": "two four seven nine ten red blue green rook pawn draw wild okay so mhm normal nope",
    "es": "cero dos tres cuatro cinco seis siete ocho nueve once doce rojo azul negro juego como",
    "it": "zero due tre quattro cinque sei sette otto nove undici rosso blu nero gioco dopo molto",
}
EVERY_OTHER_WORD = {
    language: (*words, *_COUNTS_AND_COLOURS[language].split())
    for language, words in NEAR_MISSES.items()
}
_BEFORE = {
    "en": (
        "and", "okay,", "that's", "I say", "right,", "ha,", "oh,", "and that is", "wait,",
        "there,", "check and", "so", "well,", "yes,", "I said", "but", "it's", "sorry,",
    ),
    "es": ("y", "digo", "vale,", "es", "tengo"),
    "it": ("e", "dico", "ecco,", "allora,"),
}
_AFTER = {
    "en": (
        "your turn", "by the way", "I think", "at last", "for me", "there", "and check", "mate",
        "what I mean", "it's fine", "that one", "this time", "how it goes", "please",
    ),
    "es": ("te toca", "por fin", "para mí"),
    "it": ("tocca a te", "per me", "dai"),
}
TABLE_TALK = (
    "Whose move is it now?", "You can only move the rook.", "No, put it on the other square.",
    "I have no moves at all.", "Who owns the blue one?", "Do you want another go?",
    "Draw two, and then it's over to you.", "Soon only the king will be left.",
    "That is the new rule, is it not?", "Good afternoon, everyone.", "I knew no better.",
    "Move the queen over to the corner.", "Could you not do that?", "Is there any more tea?",
    "You never told me about that.", "One more round and then home.", "Oh, nobody saw that.",
    "Red seven, so the knight goes.", "We should shuffle the pile soon.", "Ooh, that's clever.",
)
# No faint first consonant: at a table, "Luno" cannot be told from a call that starts roughly.
_OTHER_SOUNDS = (
    ("s", "t", "k", "p", "f", "st", "alg", "ning", "nes", "at", "kom"),
    ("a", "e", "i", "o", "o", "ue", "ua"),
    ("l", "d", "t", "s", "r", "b", "k", "v", "m", "nd", "nt", "rn"),
    ("a", "a", "e", "i", "", "ai", "ik", "as"),
)
_PLAIN_WORDS = (
    "sero dos tres kuatro sinko seis siete otso oto nuebe nove nueve dies onse dose due tre "
    "undisi ora minuto lunes domingo numero bueno nuovo mundo punto negro nero dopo molto komo "
    "nono nonna nulo luna kolumna"
)
"""Spanish and Italian ones, as they sound."""
# fmt: on

_SHARES = {
    Kind.CALL: 0.44,
    Kind.YOO_NO: 0.06,
    Kind.YOU_KNOW: 0.14,
    Kind.NEAR_MISS: 0.33,
    Kind.TALK: 0.03,
}


@dataclass(frozen=True)
class Phrase:
    kind: Kind
    language: str
    word: str
    """In phonemes, unless it is a near miss, talk, or in a language of `spellings`."""
    before: str = ""
    after: str = ""
    mark: str = "."

    @property
    def is_spelt(self) -> bool:
        return self.kind in (Kind.NEAR_MISS, Kind.TALK)


def any_phrase(
    rng: Random, language: str, others: dict[str, tuple[str, ...]] = NEAR_MISSES
) -> Phrase:
    kind = pick_by_share(rng, _SHARES)
    if kind is Kind.TALK:
        return Phrase(kind, "en", pick(rng, TABLE_TALK), mark="")
    if kind in (Kind.YOO_NO, Kind.YOU_KNOW):
        language = "en"
    words = {
        Kind.CALL: _ENGLISH_CALLS if language == "en" else _LATIN_CALLS,
        Kind.YOO_NO: _YOO_NO,
        Kind.YOU_KNOW: _YOU_KNOW,
        Kind.NEAR_MISS: others[language],
    }[kind]
    chance = 0.4 if kind is Kind.YOU_KNOW else 0.2
    before = pick(rng, _BEFORE[language]) if rng.random() < chance else ""
    after = pick(rng, _AFTER[language]) if rng.random() < chance else ""
    mark = pick(rng, ("", "", ",", "!") if after else ("!", "!", ".", ".", "?"))
    return Phrase(kind, language, pick(rng, words), before, after, mark)


def plain_word(rng: Random) -> str:
    return pick(rng, _PLAIN_WORDS.split())


def near_miss(call: list[str], rng: Random) -> list[str]:
    """Changes some of the call's four parts: a start, the first vowel, the middle and the end."""
    changed = rng.choice(len(call), pick(rng, (1, 1, 2, 2, 3)), replace=False)
    return [pick(rng, _OTHER_SOUNDS[n]) if n in changed else part for n, part in enumerate(call)]
