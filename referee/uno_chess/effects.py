"""What a card does once it matches, whatever the position."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import chess

from referee.evidence import UNSEEN, Card
from referee.uno_chess import house_rules


@dataclass(frozen=True, slots=True)
class Effect:
    squares: chess.Bitboard = chess.BB_EMPTY
    """Where a piece must stand to be moved."""
    undoes: bool = False
    draws: int = 0
    discards: int = 0
    plays_again: bool = False


NO_EFFECT = Effect()


@lru_cache(maxsize=1024)
def effect_of(card: Card, rules: frozenset[str]) -> Effect:
    if card == UNSEEN:
        return Effect(chess.BB_ALL, undoes=True)
    match card.face:
        case "W":
            return Effect(chess.BB_ALL)
        case "0" | "9":
            return Effect(chess.BB_ALL) if house_rules.FREE_ZERO_NINE in rules else NO_EFFECT
        case number if number.isdigit():
            return Effect(chess.BB_RANKS[int(number) - 1] | chess.BB_FILES[int(number) - 1])
        case "R":
            return Effect(undoes=True)
        case "+2":
            return Effect(draws=2, discards=1 if house_rules.DRAW_TWO_KEEP_ONE in rules else 2)
        case "W+4" if house_rules.DRAW_FOUR in rules:
            return Effect(draws=4, discards=4)
        case "S" if house_rules.SKIP_MOVES_AGAIN in rules:
            return Effect(plays_again=True)
    return NO_EFFECT


def named_pieces(card: Card, effect: Effect) -> str:
    """The pieces that a card moves, in words."""
    if effect.squares == chess.BB_ALL:
        return "any piece"
    if not effect.squares:
        return "no piece"
    return f"a piece on rank {card.face} or file {chess.FILE_NAMES[int(card.face) - 1]}"


def cards_in_words(count: int) -> str:
    number = ("no", "one", "two", "three", "four")[count] if count <= 4 else str(count)
    return f"{number} card" if count == 1 else f"{number} cards"
