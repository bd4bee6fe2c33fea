"""Once play has been missed, what looks like a fault may be the record's own error."""

from __future__ import annotations

from dataclasses import dataclass

import chess

from referee.events import SetPosition, Turn
from referee.less_chess.judge.awaiting import is_beyond_doubt
from referee.less_chess.judge.line import Line
from referee.less_chess.judge.readings import MOVE_NOT_SEEN, Reading, Stroke
from referee.less_chess.judge.squares import Picture


@dataclass(slots=True)
class Wariness:
    turns: int = 0
    """How many more turns it takes to show that the record is right."""
    of_the_board: bool = False
    """The record may lack a piece. Otherwise only its cards and kinds are guesses."""

    def lasts(self, turns: int, *, of_the_board: bool) -> None:
        self.of_the_board = of_the_board or (self.of_the_board and self.turns > 0)
        self.turns = max(self.turns, turns)

    def note_turn(self) -> None:
        self.turns = max(0, self.turns - 1)

    def doubts(self, reading: Reading, line: Line, picture: Picture) -> bool:
        """Whether its accusation is to be held back. `line` is the record."""
        if not reading.accuses:
            return False
        if self.turns and (self.of_the_board or not _is_plainly_misplaced(reading, picture)):
            return True
        overlooked = any(_may_overlook_a_piece(each, picture) for each in reading.strokes)
        return overlooked or _rests_on_an_unseen_move(line, reading)


def _is_plainly_misplaced(reading: Reading, picture: Picture) -> bool:
    first = reading.strokes[0]
    has_its_card = all(laid.is_sure for laid in first.used.values())
    only_misplaced = {flag.code for flag in first.flags} == {"illegal-move"}
    return has_its_card and only_misplaced and is_beyond_doubt(reading, picture)


def _may_overlook_a_piece(stroke: Stroke, picture: Picture) -> bool:
    """The table seems to hold a piece that the record lacks, and which would clear its owner."""
    board, codes = stroke.after.state.board, {flag.code for flag in stroke.flags}
    unrecorded = [square for square in chess.SQUARES if not board.piece_at(square)]
    if "move-required" in codes:
        unexplained, idle = picture.unexplained(board), stroke.before.state.board.turn
        if any(unexplained[each] and picture.side_on(each) == idle for each in unrecorded):
            return True
    if not (stroke.act and stroke.act.origin is None and "illegal-move" in codes):
        return False
    side, _, target = stroke.act
    beside = (each for each in unrecorded if chess.square_manhattan_distance(each, target) == 1)
    return any(picture.side_on(each) == side and picture.has_stood_on(each) for each in beside)


def _rests_on_an_unseen_move(line: Line, reading: Reading) -> bool:
    """A piece that came on unseen makes lawful moves look illegal, and may show at any time."""
    if MOVE_NOT_SEEN not in line.events:
        return False
    sides, last = set[chess.Color](), None
    for before, event, _ in line.record.steps():
        if isinstance(event, SetPosition):
            sides.clear()
        elif isinstance(event, Turn):
            last = None if event.move else before.board.turn
        elif event == MOVE_NOT_SEEN and last is not None:
            sides.add(last)
    for stroke in reading.strokes if sides else ():
        codes, act = {flag.code for flag in stroke.flags}, stroke.act
        appears = act and act.origin is None and act.side in sides
        if "illegal-move" in codes or (appears and codes & {"no-card", "move-required"}):
            return True
    return False
