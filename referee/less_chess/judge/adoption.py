"""Takes the players' last word on the record."""

from __future__ import annotations

import math

from referee.events import Corrected, End, Repaired, Turn
from referee.judge.view import Choice, Question
from referee.less_chess import moves
from referee.less_chess.judge.acts import Act
from referee.less_chess.judge.follower import Follower
from referee.less_chess.judge.kinds import with_room_for
from referee.less_chess.judge.line import Line, last_card
from referee.less_chess.judge.opened import Open
from referee.less_chess.judge.piles import Laid
from referee.less_chess.judge.questions import Version
from referee.less_chess.judge.readings import Stroke

_ENDS_AN_ALARM = ("stands", "taken-back", "position")


def adopt(follower: Follower, line: Line) -> None:
    old, new = follower.line.played, line.played
    for number in reversed(range(len(new), len(old))):
        side, turn = old[number]
        beneath = last_card(old[:number], side)
        follower.piles.take_back(side, turn.card, beneath)
    for side, _ in new[len(old) :]:
        follower.piles.spend(side)
    kept = {0} | {n for n, (was, now) in enumerate(zip(old, new, strict=False), 1) if was == now}
    follower.looks = {key: look for key, look in follower.looks.items() if key[0] in kept}
    follower.line, follower.side_is_guessed = line, False
    fault = _last_fault(line)
    follower.open = [Open(fault, -math.inf)] if fault else []


def take_answer(follower: Follower, question: Question, choice: Choice) -> bool:
    """True if it says what is on the board now."""
    old = follower.line
    asked = next((each for each in follower.asked if each.question == question), None)
    if not (asked and asked.is_open_in(old) and isinstance(choice, Version)):
        return False
    follower.asked.remove(asked)
    follower.looks = {key: look for key, look in follower.looks.items() if key[0] != question.turn}
    if (line := asked.answered(old, choice)).events != old.events:
        if asked.lasting and line.flags_since(old):
            line = with_room_for(line, question.turn, follower.looks)
        adopt(follower, line)
    elif not (asked.lasting or question.squares):  # No card has been turned yet.
        follower.piles.distrust(old.state.board.turn)
        follower.piles.spend(old.state.board.turn)
    return not asked.lasting


def _last_fault(line: Line) -> Stroke | None:
    """The last turn, if it is a fault that can still be put right on the table."""
    for index in reversed(range(len(line.events))):
        match line.events[index]:
            case End() | Repaired():
                return None
            case Corrected(what) if what in _ENDS_AN_ALARM:
                return None
            case Turn(card, move):
                before = line.with_events(line.events[:index])
                board = before.state.board
                side = moves.mover_of(board, move) if move else board.turn
                origin = move.from_square if move and not move.drop else None
                act = Act(side, origin, move.to_square) if move else None
                stroke = Stroke(before, line, act, {side: Laid(card)})
                return stroke if stroke.flags else None
    return None
