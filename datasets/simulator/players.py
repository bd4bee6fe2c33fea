"""Seeded players, who mostly keep to the rules and like a capture."""

from __future__ import annotations

import random
from collections import Counter

import chess

from referee.events import Turn
from referee.evidence import Card
from referee.game import BoardGameState
from referee.uno_chess import UnoChess
from referee.uno_chess.house_rules import deck_for

_FAULT_RATE = 0.05


class Players:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self.deck = [Card.parse(code) for code in Counter(deck_for(frozenset())).elements()]
        self._random.shuffle(self.deck)

    def turn(self, state: BoardGameState) -> Turn:
        lawful = (
            self._with_card(state)
            if isinstance(state, UnoChess)
            else Turn(move=self._choose(state, None))
        )
        if lawful.move is None or self._random.random() >= _FAULT_RATE:
            return lawful
        board = state.board
        own = list(chess.SquareSet(board.occupied_co[board.turn] & ~board.pawns))
        free = list(chess.SquareSet(~board.occupied & chess.BB_ALL))
        anywhere = chess.Move(self._random.choice(own), self._random.choice(free))
        any_piece = self._random.choice(list(board.legal_moves))
        faults = [anywhere, any_piece, None] if lawful.card else [anywhere]
        return Turn(lawful.card, self._random.choice(faults))

    def _with_card(self, state: UnoChess) -> Turn:
        hand = self.deck[:7]
        acting = [card for card in hand if _acts(state, card)]
        card = self._random.choice(acting or hand)
        self.deck.remove(card)
        if not acting:
            return Turn(card)
        if state.discards_due(card):
            return Turn(card, discards=(self.deck.pop(0), self.deck.pop(0)))
        if state.effect(card).undoes:
            return Turn(card, undo=True)
        return Turn(card, self._choose(state, card))

    def _choose(self, state: BoardGameState, card: Card | None) -> chess.Move | None:
        moves = [
            move for move in state.allowed_moves(card) if move.promotion in (None, chess.QUEEN)
        ]
        weights = [4 if state.board.is_capture(move) else 1 for move in moves]
        return self._random.choices(moves, weights)[0] if moves else None


def _acts(state: UnoChess, card: Card) -> bool:
    undoes = state.effect(card).undoes and state.undo_board is not None
    return bool(undoes or state.discards_due(card) or state.allowed_moves(card))
