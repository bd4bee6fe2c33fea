"""Close calls, put to the players."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import chess

from referee.boards import side_name
from referee.events import Event, Turn
from referee.evidence import UNSEEN
from referee.judge.view import Choice, Question
from referee.less_chess import moves
from referee.less_chess.judge import costs
from referee.less_chess.judge.kinds import KINDS
from referee.less_chess.judge.line import Line
from referee.less_chess.judge.piles import Laid
from referee.less_chess.judge.readings import MOVE_NOT_SEEN, Reading, Stroke
from referee.less_chess.setup import card_for, kind_of

_TURNS_ASKED_ABOUT = 4


@dataclass(frozen=True, slots=True)
class Version(Choice):
    events: tuple[Event, ...] = ()
    """The whole record, as far as it went when the question was put."""


@dataclass(frozen=True, slots=True)
class Asked:
    question: Question
    line: Line
    since: float
    lasting: bool
    """Its versions all leave the same squares taken, so later turns hold for any of them."""

    def is_open_in(self, line: Line) -> bool:
        known = self.line.events
        recent = line.state.turn_count - self.question.turn < _TURNS_ASKED_ABOUT
        return recent and known == (line.events[: len(known)] if self.lasting else line.events)

    def answered(self, line: Line, version: Version) -> Line:
        return line.with_events(version.events + line.events[len(self.line.events) :])


def about_readings(readings: Sequence[Reading], time: float) -> Asked | None:
    by_label: dict[str, Version] = {}
    for version in map(_version_of, readings):
        by_label.setdefault(version.label, version)
    if len(versions := tuple(by_label.values())) < 2:
        return None
    strokes = [stroke for reading in readings for stroke in reading.strokes]
    acts = [stroke.act for stroke in strokes if stroke.act]
    squares = sorted({square for act in acts for square in act[1:] if square is not None})
    number = max(reading.line.state.turn_count for reading in readings)
    names = tuple(map(chess.square_name, squares))
    question = Question(number, f"What happened on turn {number}?", versions, names)
    return Asked(question, readings[0].line, time, lasting=False)


def about_stroke(stroke: Stroke, time: float, *, every_kind: bool) -> Asked | None:
    """The kind of a piece that came onto the board, or else a card that is in doubt.

    With `every_kind`, the unlikely ones are offered too, after the likely.
    """
    turn, act, number = stroke.after.events[-1], stroke.act, stroke.after.state.turn_count
    if act is None or not isinstance(turn, Turn):
        return None
    square, laid = chess.square_name(act.target), stroke.used[act.side]
    if stroke.others:
        message = f"Which piece did {side_name(act.side)} put on {square}?"
        # If the pile was only brushed, another piece is likelier to have come with no card.
        cardless = turn.card != UNSEEN and laid.landed < costs.LIKELY_LAID
        kinds = (*stroke.others, *(_with_other_kinds(turn) if every_kind else ()))
        others = [
            replace(each, card=None) if cardless and not _fits(each) else each for each in kinds
        ]
        options = [(f"A {_kind_in(each)}", each) for each in dict.fromkeys((turn, *others))]
    elif laid.strange and (kind := stroke.after.state.board.piece_type_at(act.target)):
        kind = chess.PAWN if turn.move and turn.move.promotion else kind
        name = chess.piece_name(kind)
        message = f"The card of turn {number} was not recognised. Was it a {name}?"
        options = [("Leave it open", turn), (f"Yes, a {name}", replace(turn, card=card_for(kind)))]
    elif laid.is_known and laid.landed < costs.LIKELY_LAID and turn.card == laid.card:
        message = (
            f"Did {side_name(act.side)} turn a card on turn {number}? The pile looks the same."
        )
        options = [("Yes", turn), ("No", replace(turn, card=None))]
    else:
        return None
    earlier = stroke.after.events[:-1]
    versions = tuple(Version(label, each, events=(*earlier, each)) for label, each in options)
    return Asked(Question(number, message, versions, (square,)), stroke.after, time, lasting=True)


def about_idle_turn(stroke: Stroke, time: float) -> Asked | None:
    """A piece can be wholly hidden, which looks just like a turn in which nothing was done."""
    if not _lacks_a_seen_move(stroke):
        return None
    events, split = stroke.after.events, len(stroke.before.events) + 1
    number, side = stroke.before.state.turn_count + 1, side_name(stroke.before.state.board.turn)
    idle, accused = stroke.after.turns[-2], (*events[:split], *events[split + 1 :])
    versions = (
        Version(f"{side} did play", idle, events=events),
        Version(f"{side} did nothing", idle, events=accused),
    )
    question = Question(number, f"No move by {side} was seen on turn {number}.", versions)
    return Asked(question, stroke.after, time, lasting=True)


def about_miscount(stroke: Stroke, time: float) -> Asked | None:
    if not (stroke.miscounted and stroke.act):
        return None
    events, number = stroke.after.events, stroke.miscounted
    turn = stroke.after.turns[-1]
    versions = (
        Version("Leave it open", turn, events=events),
        Version("Yes", turn, events=events[:-1]),
        Version("No", turn, events=stroke.after.events_without_card(number)[:-1]),
    )
    message = (
        f"Did {side_name(stroke.act.side)} turn a card on turn {number}? "
        "If so, their latest card is out of order."
    )
    question = Question(stroke.after.state.turn_count, message, versions)
    return Asked(question, stroke.after, time, lasting=True)


def about_twin(line: Line, laid: Laid) -> Asked:
    """A card that would end the game, if it is a new one."""
    turn, side = Turn(laid.card), side_name(line.state.board.turn)
    versions = (
        Version("Not yet", None, events=line.events),
        Version("Yes: the game is drawn", turn, events=(*line.events, turn)),
    )
    message = f"Has {side} turned up the same card again? It can be neither placed nor moved."
    return Asked(Question(line.state.turn_count + 1, message, versions), line, laid.time, False)


def _lacks_a_seen_move(stroke: Stroke) -> bool:
    return stroke.after.events[len(stroke.before.events) + 1 :][:1] == (MOVE_NOT_SEEN,)


def _with_other_kinds(turn: Turn) -> list[Turn]:
    move = turn.move
    assert move is not None
    if move.drop:
        options = [moves.placing(kind, move.to_square) for kind in KINDS]
    else:
        options = [chess.Move(move.from_square, move.to_square, kind) for kind in moves.PROMOTIONS]
    return [replace(turn, move=each) for each in options if each != move]


def _fits(turn: Turn) -> bool:
    return bool(turn.move and turn.move.drop and turn.move.drop == kind_of(turn.card))


def _kind_in(turn: Turn) -> str:
    assert turn.move is not None
    return chess.piece_name(turn.move.drop or turn.move.promotion or chess.PAWN)


def _version_of(reading: Reading) -> Version:
    if not reading.strokes:
        label = "The last move was put back" if reading.undone else "Nothing new"
        return Version(label, None, events=reading.line.events)
    label = ", then ".join(map(_in_words, reading.strokes))
    return Version(label, reading.line.turns[-1], events=reading.line.events)


def _in_words(stroke: Stroke) -> str:
    turn, board = stroke.after.turns[-1], stroke.before.state.board
    assert turn.move is not None and stroke.act is not None
    kind = turn.move.drop or board.piece_type_at(turn.move.from_square) or chess.PAWN
    origin, target = map(chess.square_name, (turn.move.from_square, turn.move.to_square))
    what = f"placed a {chess.piece_name(kind)} on {target}"
    if not turn.move.drop:
        what = f"moved a {chess.piece_name(kind)} from {origin} to {target}"
    card = "" if turn.card else " with no card"
    if turn.card not in (None, UNSEEN, card_for(kind)):
        card = f" on the card {turn.card}"
    passed_over = stroke.after.state.turn_count > stroke.before.state.turn_count + 1
    did = "played out of sight" if _lacks_a_seen_move(stroke) else "did nothing"
    idle = f"{side_name(board.turn)} {did}, then " * passed_over
    return f"{idle}{side_name(stroke.act.side)} {what}{card}"
