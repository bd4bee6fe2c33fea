"""Fills the page's snapshot in from the judge's view."""

from __future__ import annotations

from dataclasses import replace

import chess

from kibitz.games.less_chess import words
from kibitz.games.less_chess.history import LessHistory, history_of, squares_allowed
from kibitz.games.views import side_of
from kibitz.table.album import Album
from referee.evidence import UNSEEN, Card
from referee.less_chess import LessChess
from referee.less_chess.dealing import BY_THE_DASHBOARD, DEALER_TAG
from referee.less_chess.judge import LessView
from referee.less_chess.setup import card_for, kind_of
from webui.coaching import Coaching, RuleView
from webui.less import Player, Standing
from webui.table import Notice, SettingsView, Snapshot


def with_game(snapshot: Snapshot, view: LessView, album: Album, *, in_play: bool) -> Snapshot:
    state, history, card = view.state, history_of(view.record), view.pending_card
    flags = history.flag_views(view.shown_flags, view.alarms if in_play else (), album)
    dealt = state.start.tags.get(DEALER_TAG) == BY_THE_DASHBOARD
    last = history.turns[-1].turn.card if history.turns else None
    # The last turn's card stays up only while there is something to say about it.
    top = card or (last if view.alarms or state.ending or (dealt and last) else None)
    white, black = (_player(state, side, card, dealt=dealt) for side in chess.COLORS)
    first_fen = history.states[0].board.board_fen()
    snapshot = replace(
        snapshot,
        house_rules=tuple(sorted(state.start.house_rules)),
        notices=tuple(Notice(doubt.message, doubt.squares) for doubt in view.notices),
        fen=state.board.board_fen(),
        last_move=history.last_move(state.turn_count),
        side_on_turn=None if state.ending else side_of(state.board.turn),
        top_card=words.card_view(top) if top else None,
        card_pending=card is not None or dealt,
        allows="" if state.ending or (dealt and not card) else words.what_it_allows(state, card),
        allowed_squares=squares_allowed(state, card),
        coaching=_coaching(history, card, snapshot.settings),
        turns=history.turn_views(view.shown_flags, album, provisional=view.provisional),
        flags=flags,
        result=state.result,
        result_reason=state.ending.message if state.ending else "",
        less=Standing(state.setup.files, state.setup.ranks, dealt, first_fen, white, black),
    )
    # Someone putting a fault right wants to see what their card does allow.
    for flag in flags:
        if flag.state == "active" and flag.allows:
            return replace(snapshot, allows=flag.allows, allowed_squares=flag.allowed_squares)
    return snapshot


def _player(state: LessChess, side: chess.Color, card: Card | None, *, dealt: bool) -> Player:
    board, deck, king = state.board, state.decks[side], state.board.king(side)
    attackers = () if king is None else board.attackers(not side, king) & ~board.kings
    turned = len(deck.turned) + (card is not None and side == board.turn)
    known = deck.order[turned:] if deck.followed and any(deck.order) and not dealt else ()
    return Player(
        attackers=tuple(map(chess.square_name, attackers)),
        reserve={
            str(card_for(kind)): state.reserve(side, kind) for kind in sorted(state.setup.pieces)
        },
        cards_left=sum(deck.copies.values()) - turned if deck.followed or dealt else None,
        coming=tuple(words.card_view(card_for(kind) if kind else UNSEEN) for kind in known),
    )


def _coaching(history: LessHistory, card: Card | None, settings: SettingsView) -> Coaching:
    state = history.states[-1]
    side = side_of(state.board.turn)
    if (settings.white_help if state.board.turn else settings.black_help) == "off":
        return Coaching(side)
    kind, allowed = kind_of(card), state.allowed_moves(card)
    keys = words.rules_that_matter(state, card)
    return Coaching(
        side,
        "rules",
        rules=tuple(RuleView(key, words.RULES[key], state.turn_count + 1) for key in keys),
        moves=tuple(move.uci() for move in allowed),
        pieces=(words.how_it_moves(kind),) if kind and any(not m.drop for m in allowed) else (),
    )
