"""Fills the page's snapshot in from the judge's view and from the observer."""

from __future__ import annotations

from dataclasses import replace

import chess

from kibitz.table.history import PlayedTurn, card_view, history_of, side_of
from kibitz.table.prompts import movable_with, prompt_for
from referee.evidence import UNSEEN
from referee.game import Flag
from referee.games import GAME_TITLES
from referee.judge import View
from referee.uno_chess import UnoChess
from vision.geometry import Quad
from vision.observer import Observer
from webui.table import Corners, FlagView, Notice, Snapshot


def with_game(snapshot: Snapshot, view: View, *, in_play: bool) -> Snapshot:
    """`in_play` is False once the source has ended, when nothing can be put right any more."""
    state, history = view.state, history_of(view.record)
    alarms = view.alarms if in_play else ()
    flags = [
        _flag_view(flag, history.turns[flag.turn - 1], active=flag in alarms)
        for flag in view.shown_flags
    ]
    flagged = {flag.turn for flag in flags}
    provisional = state.turn_count if view.provisional else None
    snapshot = replace(
        snapshot,
        game=GAME_TITLES[state.start.game],
        uses_cards=isinstance(state, UnoChess),
        notices=tuple(Notice(doubt.message, tuple(doubt.squares)) for doubt in view.notices),
        fen=state.board.board_fen(),
        last_move=history.last_move.uci() if history.last_move else None,
        side_on_turn=None if state.ending else side_of(state.board.turn),
        white=state.start.white or "White",
        black=state.start.black or "Black",
        turns=tuple(
            replace(turn, provisional=turn.number == provisional, flagged=turn.number in flagged)
            for turn in (played.view for played in history.turns)
        ),
        flags=tuple(sorted([*history.repairs, *flags], key=lambda flag: flag.turn)),
        result=state.result,
        result_reason=state.ending.message if state.ending else "",
    )
    if not isinstance(state, UnoChess):
        return snapshot

    prompt = prompt_for(state, view.pending_card)
    top_card = view.pending_card or state.top_card
    snapshot = replace(
        snapshot,
        side_on_turn=None if state.ending else side_of(prompt.side),
        top_card=None if top_card == UNSEEN and not state.turn_count else card_view(top_card),
        card_pending=prompt.card_pending,
        allows=prompt.sentence,
        allowed_squares=prompt.squares,
        cards_to_draw=state.cards_to_draw,
        reshuffle_due=state.reshuffle_due,
    )
    if any(flag.turn == state.turn_count for flag in alarms) and view.pending_card is None:
        return _with_turn_to_retake(snapshot, history.turns[-1])
    return snapshot


def with_sight(snapshot: Snapshot, observer: Observer) -> Snapshot:
    searching = observer.status == "searching"
    problems: tuple[Notice, ...] = (
        (Notice(observer.problem),) if observer.problem and not searching else ()
    )
    # Once play has begun, advice on the camera would only nag.
    problems += () if snapshot.turns else tuple(map(Notice, observer.advice))
    return replace(
        snapshot,
        status=observer.status,
        status_message=observer.problem,
        notices=problems + snapshot.notices,
        board_corners=_corners(observer.board_corners),
        pile_corners=_corners(observer.pile_corners),
    )


def _with_turn_to_retake(snapshot: Snapshot, played: PlayedTurn) -> Snapshot:
    """Someone putting a fault right wants to see what their card does allow."""
    card, before = played.turn.card, played.before
    only_a_call = all(f.code == "missed-uno" for f in snapshot.flags if f.state == "active")
    if card is None or only_a_call or not isinstance(before, UnoChess):
        return snapshot
    return replace(
        snapshot, allows=before.describe_card(card), allowed_squares=movable_with(before, card)
    )


def _flag_view(flag: Flag, played: PlayedTurn, *, active: bool) -> FlagView:
    move = played.turn.move if flag.code not in ("missed-uno", "card-not-in-deck") else None
    return FlagView(
        turn=flag.turn,
        code=flag.code,
        message=flag.message,
        remedy=flag.remedy,
        side=played.view.side,
        squares=tuple(map(chess.square_name, (move.from_square, move.to_square))) if move else (),
        state="active" if active else "played-on",
    )


def _corners(quad: Quad | None) -> Corners | None:
    if quad is None:
        return None
    # Whole pixels, or every tremor of the estimate would be a new snapshot.
    first, second, third, fourth = ((round(float(x)), round(float(y))) for x, y in quad)
    return first, second, third, fourth
