"""A game's tags, and the start that they describe."""

from __future__ import annotations

import difflib
import re
from collections.abc import Mapping

import chess

from referee import boards
from referee.errors import InputError, LogError, at_line, quoted
from referee.events import Start
from referee.games import GAME_TITLES, require_supported
from referee.log.escaping import escape, unescape
from referee.log.sections import Section
from referee.log.tokens import Kind, Token, plain
from referee.log.turn_text import read_card
from referee.uno_chess import house_rules

FORMAT_VERSION = 1

# PGN requires these, in this order, and marks the unknown ones so.
PGN_BLANKS = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
# Every other tag is carried in `Start.tags`.
RESERVED = (
    *("Variant", "White", "Black", "FirstCard", "HouseRules", "FEN", "SetUp", "Result"),
    *("KibitzFormat", "KibitzPart"),
)
# Misspelt and carried along as free tags, these would change the verdict unnoticed.
_DECISIVE = ("variant", "firstcard", "houserules")


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


_SPELLINGS = {_key(name): name for name in (*RESERVED, *PGN_BLANKS, "Termination")}
_GAMES = {_key(title): game for game, title in GAME_TITLES.items()} | dict.fromkeys(
    ("standard", "normal", "fromposition"), "chess"
)


def tags_by_name(section: Section) -> dict[str, Token]:
    """The tags that say something, with the known names spelt the usual way."""
    tags: dict[str, Token] = {}
    for token in section.tags:
        key = _key(token.name)
        name = _SPELLINGS.get(key, token.name)
        if key not in _DECISIVE and (meant := difflib.get_close_matches(key, _DECISIVE, 1, 0.85)):
            raise LogError(token.line, f"unknown tag {name}; did you mean {_SPELLINGS[meant[0]]}?")
        tag = token._replace(text=unescape(token.text))
        if tags.setdefault(name, tag).text != tag.text:
            raise LogError(tag.line, f"the {name} tag was already given on line {tags[name].line}")
    _require_known_format(tags.get("KibitzFormat"))
    return {name: tag for name, tag in tags.items() if not _is_blank(name, tag.text)}


def read_start(section: Section, tags: Mapping[str, Token], assumed_game: str | None) -> Start:
    game = _game(section, tags, assumed_game)
    first_card, rules = None, frozenset[str]()
    for name in ("FirstCard", "HouseRules"):
        if game == "chess" and name in tags:
            raise LogError(tags[name].line, f"plain chess has no {name} tag")
    if tag := tags.get("FirstCard"):
        with at_line(tag.line):
            first_card = read_card(plain(tag.text).strip())
    if tag := tags.get("HouseRules"):
        with at_line(tag.line):
            rules = _house_rules(tag.text)
    return Start(
        game=game,
        fen=_fen(section, tags.get("FEN")),
        first_card=first_card,
        house_rules=rules,
        white=tags["White"].text if "White" in tags else "",
        black=tags["Black"].text if "Black" in tags else "",
        tags={name: tag.text for name, tag in tags.items() if name not in RESERVED},
    )


def free_tags(start: Start) -> dict[str, str]:
    """The start's further tags, under names that are valid and cannot pass for a reserved one."""
    named = ((re.sub(r"[^\w+#-]", "_", name).lstrip("_+#-"), v) for name, v in start.tags.items())
    return {name: value for name, value in named if _SPELLINGS.get(_key(name)) not in RESERVED}


def write_tags(tags: Mapping[str, str]) -> str:
    def literal(value: str) -> str:
        return escape(value).replace("\\", "\\\\").replace('"', '\\"')

    return "".join(f'[{name} "{literal(value)}"]\n' for name, value in tags.items() if name)


def _is_blank(name: str, value: str) -> bool:
    return value == PGN_BLANKS.get(name) or (not value and name in RESERVED)


def _require_known_format(tag: Token | None) -> None:
    if tag and tag.text != str(FORMAT_VERSION):
        raise LogError(
            tag.line,
            f"this log is in format {quoted(tag.text)} and this Kibitz reads format "
            f"{FORMAT_VERSION}; upgrade Kibitz",
        )


def _game(section: Section, tags: Mapping[str, Token], assumed: str | None) -> str:
    if tag := tags.get("Variant"):
        with at_line(tag.line):
            game = _GAMES.get(_key(plain(tag.text)))
            if game is None:
                titles = ", ".join(GAME_TITLES.values())
                raise InputError(f"{quoted(tag.text)} is not a game; choose from {titles}")
            require_supported(game)
        return game
    if assumed:
        return assumed
    first_word = next((token.text for token in section.movetext if token.kind is Kind.WORD), "")
    has_cards = ":" in first_word or "FirstCard" in tags or "HouseRules" in tags
    return "uno-chess" if has_cards else "chess"


def _house_rules(text: str) -> frozenset[str]:
    known = {_key(name): name for name in house_rules.HOUSE_RULES}
    rules: set[str] = set()
    for item in re.split(r"[,;]", plain(text)):
        # Spaces may stand for a name's hyphens, or for the commas between names.
        names = [item] if _key(item) in known else item.split()
        rules |= {known.get(_key(name), name) for name in names if _key(name) not in ("none", "")}
    house_rules.validate(frozenset(rules))
    return frozenset(rules)


def _fen(section: Section, tag: Token | None) -> str | None:
    black_starts = _opens_with_black(section)
    if tag is None:
        return boards.BLACK_STARTS_FEN if black_starts else None
    fen = " ".join(plain(tag.text).split())
    if black_starts and " " not in fen:
        fen += " b"
    with at_line(tag.line):
        if boards.starting_board(fen, chess.Board).turn == chess.WHITE and black_starts:
            raise InputError("the FEN tag has White start, but the turns open with '...' for Black")
    return fen


def _opens_with_black(section: Section) -> bool:
    for token in section.movetext:
        # A position, too, can put Black on turn.
        if token.kind is Kind.WORD or "%position" in token.text:
            break
        if token.kind is Kind.NUMBER and token.text.endswith(".."):
            return True
    return False
