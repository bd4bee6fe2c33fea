"""Finding where each game of a log begins and ends."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.errors import LogError, quoted
from referee.log.tokens import Kind, Token


@dataclass(slots=True)
class Section:
    """The tokens of one game, or of one part of a plain chess game."""

    line: int
    tags: list[Token] = field(default_factory=list)
    movetext: list[Token] = field(default_factory=list)
    result: Token | None = None


def sections_of(tokens: Iterable[Token]) -> list[Section]:
    sections: list[Section] = []
    # Comments wait here until the next token shows which game they belong to.
    comments: list[Token] = []
    for token in tokens:
        current = sections[-1] if sections else None
        if token.kind is Kind.COMMENT:
            if current and current.result and current.result.line == token.line:
                current.movetext.append(token)
            else:
                comments.append(token)
            continue
        if current is None or _opens_another(current, token):
            if current and not current.result:
                current.movetext += comments
                comments = []
            current = Section(token.line)
            sections.append(current)
        if token.kind is Kind.TAG:
            current.tags.append(token)
            continue
        current.movetext += comments
        comments = []
        if token.kind is Kind.RESULT:
            current.result = token
        else:
            current.movetext.append(token)
    if sections:
        sections[-1].movetext += comments
    return sections


def _opens_another(current: Section, token: Token) -> bool:
    if token.kind is Kind.TAG:
        return bool(current.movetext or current.result)
    if current.result is None:
        return False
    if token.kind is Kind.NUMBER and token.text.rstrip(".)") == "1":
        return True
    raise LogError(
        token.line,
        f"{quoted(token.text)} comes after the game's result on line {current.result.line}; "
        "a new game opens with its tags or with '1.'",
    )
