"""Frames in, news out: for a board that pieces are placed on, and a pile for each player."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.evidence import BoardEvidence
from vision.advice import advice_on
from vision.board.watcher import BoardWatcher
from vision.board_observer import BoardObserver
from vision.geometry import Array, Quad
from vision.less.piles import Piles, Report
from vision.less.visits import Visits
from vision.pointers import Layout
from vision.sources import Frame
from vision.taught import TaughtDeck

_WAIT_FOR_CARD_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class News:
    time: float
    cards: Sequence[Report]
    board: BoardEvidence | None


class TwoPileObserver(BoardObserver[News]):
    def __init__(
        self,
        placement: str,
        deck: TaughtDeck | None,
        *,
        corners: Quad | None = None,
        roughly: Quad | None = None,
        piles_at: Sequence[Array | None] = (None, None),
        under_way: bool = False,
        recalled: Layout | None = None,
    ) -> None:
        """With no `deck`, no cards are looked for. In a game `under_way`, some lie there."""
        super().__init__(BoardWatcher(placement, corners, roughly=roughly, sparse=True))
        self._visits = Visits()
        self._piles = (
            Piles(deck, piles_at, under_way=under_way, recalled=recalled) if deck else None
        )

    @property
    def pile_outlines(self) -> list[Quad | None]:
        return [p.outline if p else None for p in self._piles.piles] if self._piles else []

    @property
    def layout(self) -> Layout | None:
        board = self.board_corners
        return self._piles.layout(board) if self._piles and board is not None else None

    def _news(self, frame: Frame, corners: Quad, *, first_sight: bool) -> list[News]:
        if self._piles:  # A visit says nothing without the times of the cards.
            self._visits.watch(frame, self._board_rest)
        cards = self._piles.look(frame, corners) if self._piles else []
        wait = _WAIT_FOR_CARD_SECONDS * self._card_may_come
        board = self._board.report(frame) if first_sight else self._board_at_rest(frame, wait)
        if board and self._piles:
            board = replace(board, visits=self._visits.take())
        if board:
            card = next((each for each in self.pile_outlines if each is not None), None)
            self.advice = tuple(advice_on(frame.image, corners, card))
        return [News(frame.time, cards, board)] if cards or board else []

    @property
    def _card_may_come(self) -> bool:
        return bool(self._piles and self._piles.busy)

    @property
    def _is_up_to_date(self) -> bool:
        return super()._is_up_to_date and not (self._held_back or self._card_may_come)
