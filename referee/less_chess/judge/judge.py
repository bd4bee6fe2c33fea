"""Judges a game of Less Chess. It has no clock or thread: every time is passed in, in seconds."""

from __future__ import annotations

import math

import chess

from referee.events import SetPosition, Start
from referee.evidence import BoardEvidence, PileEvidence
from referee.judge import doubts
from referee.judge.hearing import HeardKind
from referee.judge.placement import squares_in
from referee.judge.view import Choice, Doubt, Question
from referee.less_chess.judge import adoption, costs, recovery
from referee.less_chess.judge.awaiting import Awaiting
from referee.less_chess.judge.follower import Follower
from referee.less_chess.judge.gaps import Gap
from referee.less_chess.judge.lessons import Lessons
from referee.less_chess.judge.line import Line
from referee.less_chess.judge.readings import MOVE_NOT_SEEN, Reading, chosen
from referee.less_chess.judge.squares import Picture, Squares, sides_of
from referee.less_chess.judge.trust import Trust
from referee.less_chess.judge.view import LessView, view_of
from referee.less_chess.judge.wariness import Wariness
from referee.less_chess.state import LessChess
from referee.record import Record

_TURNS_MENTIONED = 2


class LessJudge:
    def __init__(
        self, start: Start, *, on_offer: chess.Board | None = None, can_ask: bool = True
    ) -> None:
        """`on_offer` is the position of a saved game, which the table may still show.

        In a recording there is nobody to ask, so a piece that is plainly wrong is flagged.
        """
        self._on_offer = on_offer
        self._follower = Follower(Line.of(Record(start)), Trust(can_ask=can_ask))
        self.piles, self.has_begun = self._follower.piles, False
        self._squares, self._lessons = Squares(self._line.state.setup.squares), Lessons()
        self._now, self._paused, self._gap = 0.0, False, Gap()
        self._wary = Wariness()
        self._awaiting: Awaiting | None = self._first_sight()
        self._missed: tuple[int, Doubt] | None = None
        """What was said of missed play, and after how many turns."""
        self._view = self._made_view()

    def view(self) -> LessView:
        return self._view

    @property
    def is_catching_up(self) -> bool:
        """What is seen now may have happened during a gap."""
        return self._now <= self._gap.until or bool(self._awaiting and self._awaiting.after_gap)

    def lessons(self) -> list[tuple[float, str]]:
        return self._lessons.of(self._line)

    def see_pile(self, pile: int, evidence: PileEvidence, time: float) -> None:
        self._now = max(self._now, time)
        if self._paused:
            return
        if self.is_catching_up:
            self._gap.cards[pile] = evidence
            return self.tick(time)
        picture, in_play = self._squares.picture, not (self._line.state.ending or self._awaiting)
        if picture and in_play and self.piles.shows_a_missed_turn(pile, evidence):
            self._make_up_the_round(picture)
        on_turn = None if self._wary.turns else self._line.state.board.turn
        self.piles.see(pile, evidence, time, on_turn)
        side = self.piles.pile_of(chess.WHITE) == pile
        if picture and not self._awaiting:
            self._follower.card_came_late(side, picture, time)
            # The opponent's card suggests that a move was made, which may have hardly shown.
            if side != self._line.state.board.turn and self.piles.waiting(side).is_down:
                self._follow(picture)
        self.tick(time)

    def see_board(self, evidence: BoardEvidence, time: float) -> None:
        self._now = max(self._now, time)
        picture, follower = self._squares.see(evidence, time), self._follower
        if self._paused:
            return
        if time <= self._gap.until:
            self._awaiting = self._awaiting or Awaiting(self._line.state.board, after_gap=True)
        if self._awaiting:
            self._await(self._awaiting, or_a_turn=True)
        elif not self._follow(picture) and not picture.unexplained(self._line.state.board).any():
            follower.piece_was_touched(picture, time)
            # Small changes are kept, as they may be all that a hidden piece ever shows.
            if picture.changed.sum() > costs.CHANGES_OF_AN_UPHEAVAL:
                self._settle()
        self.tick(time)

    def tick(self, time: float) -> None:
        self._now = max(self._now, time)
        if not self._paused:
            self._let_time_pass()
        if (view := self._made_view()) != self._view:
            self._view = view

    def answer(self, question: Question, choice: Choice) -> None:
        if adoption.take_answer(self._follower, question, choice):
            self._settle(vouched=True)
        self.tick(self._now)

    def adopt(self, record: Record[LessChess], *, read_from_the_table: bool = False) -> None:
        before, picture = self._line.state.board, self._squares.picture
        adoption.adopt(self._follower, Line.of(record))
        self._missed, self._wary = None, Wariness()
        if read_from_the_table and picture:
            self._follower.guess_at(before, picture)
            self._settle(vouched=True)
        elif (sides_of(before) != sides_of(self._line.state.board)).any():
            self._await(Awaiting(self._awaiting.outdated if self._awaiting else before))
        self.tick(self._now)

    def vouch(self) -> None:
        """The players say that the table is as the record has it, however it looks."""
        if self._squares.picture:
            self._settle(vouched=True)
        self.tick(self._now)

    def board_shown(self) -> chess.Board | None:
        picture = self._squares.picture
        if picture is None or picture.shows_hand:
            return None
        return recovery.board_shown(self._line.state.board, picture)

    def look_afresh(self) -> None:
        """The camera has changed, and what it sees next is compared with nothing."""
        self._squares, self._lessons = Squares(self._line.state.setup.squares), Lessons()
        self._awaiting, self._gap = self._first_sight(), Gap()
        self.piles.forget()
        if self._line.events and isinstance(self._line.events[-1], SetPosition):
            # The camera read it, so whose turn it is and which cards are used are still unknown.
            self._follower.side_is_guessed, self._gap.acted = True, set(chess.COLORS)
            self._wary.lasts(1, of_the_board=True)

    def was_blind(self, start: float, end: float) -> None:
        """No picture came for this time, and the players may have gone on."""
        self._gap.until = end + costs.FIRST_LOOK_AFTER_A_GAP
        # A turn that has stood is not revised to fit what later ones did.
        follower = self._follower
        follower.open = [o for o in follower.open if o.stroke.flags or not o.has_stood(start)]
        self.piles.lose_sight()

    def pause(self) -> None:
        self._paused = True
        self.tick(self._now)

    def resume(self) -> None:
        if self._paused:
            self._paused = False
            self.piles.lose_sight()
            self._await(self._awaiting or Awaiting(self._line.state.board), or_a_turn=True)
        self.tick(self._now)

    def finish(self) -> None:
        self.tick(self._now + costs.DISPUTE_STANDS)

    def call(self, kind: HeardKind, time: float) -> None:
        """Nothing is called in this game."""

    def listened(self, start: float, end: float) -> None: ...

    def was_deaf(self, start: float, end: float) -> None: ...

    @property
    def _line(self) -> Line:
        return self._follower.line

    def _first_sight(self) -> Awaiting:
        board = self._line.state.board
        if self.has_begun or self._line.state.turn_count:
            return Awaiting(board, after_gap=True)
        return Awaiting(self._on_offer or board, exactly=self._on_offer is not None)

    def _follow(self, picture: Picture) -> bool:
        before, likeliest = self._line, chosen(self._follower.readings(picture, self._now))
        if self._wary.doubts(likeliest[0], before, picture):
            return self._resync(picture, fewest=1)
        if changed := self._follower.follow(likeliest, picture, self._now):
            went_on = self._line.state.turn_count > before.state.turn_count
            if went_on and not self._line.flags_since(before):
                self._wary.note_turn()
            for act in (stroke.act for stroke in likeliest[0].strokes if stroke.act):
                if picture.side_on(act.target) is None:
                    doubt = recovery.taken_to_stand_on(act.target)
                    self._missed = self._line.state.turn_count, doubt
            self._settle()
        return changed

    def _make_up_the_round(self, picture: Picture) -> None:
        """A third card says that two turns are over, which may settle a close call."""
        readings = self._follower.readings(picture, self._now)
        near = [each for each in readings if each.cost < readings[0].cost + costs.CLOSE_CALL]
        count = self._line.state.turn_count
        rounds = (each for each in near if each.line.state.turn_count == count + 2)
        # It says nothing for any other fault.
        whole = chosen(
            [each for each in rounds if self._codes_added_by(each) <= {MOVE_NOT_SEEN.code}]
        )
        if whole and not self._wary.doubts(whole[0], self._line, picture):
            self._follower.follow(whole, picture, self._now)
            return self._settle()
        self._read_from(picture)
        self._wary.lasts(costs.TURNS_TO_TRUST_A_POOR_VIEW, of_the_board=True)

    def _codes_added_by(self, reading: Reading) -> set[str]:
        return {flag.code for flag in reading.line.flags_since(self._line)}

    def _resync(self, picture: Picture, *, fewest: int) -> bool:
        if missed := recovery.play_was_missed(self._line.state.board, picture, fewest):
            self._read_from(picture)
        return missed

    def _read_from(self, picture: Picture) -> None:
        changed = self._follower.take_position(picture)
        doubt = doubts.resynced(changed) if changed else recovery.MOVES_NOT_SEEN
        self._missed = self._line.state.turn_count, doubt
        self._wary.lasts(1, of_the_board=True)
        self._gap.cards.clear()
        self._gap.acted = set(chess.COLORS) if self.is_catching_up else set()
        self._settle(vouched=True)

    def _caught_up_by(self, reading: Reading, picture: Picture) -> None:
        used = [each for stroke in reading.strokes for each in stroke.used.items()]
        self._gap.acted |= {side for side, laid in used if not laid.is_sure}
        self._wary.lasts(1, of_the_board=False)
        if len(reading.strokes) > 1:
            squares = squares_in(picture.disputed(self._line.state.board))
            self._missed = reading.line.state.turn_count, recovery.worked_out(squares)

    def _settle(self, *, vouched: bool = False) -> None:
        if picture := self._squares.picture:
            self._lessons.note(self._line, picture)
            self._squares.settle(self._line.state.board, vouched=vouched)
            self._awaiting, self.has_begun = None, True

    def _await(self, awaiting: Awaiting, *, or_a_turn: bool = False) -> None:
        self._awaiting, board = awaiting, self._line.state.board
        if (picture := self._squares.picture) is None:
            return
        if or_a_turn and picture.disputed(board).any():
            best = self._follower.readings(picture.afresh(board), self._now)[0]
            if awaiting.allows(best, picture):
                if awaiting.after_gap:
                    self._caught_up_by(best, picture)
                self._follower.commit(best, picture, self._now)
                return self._settle()
        if awaiting.is_met_by(picture, board):
            self._settle()

    def _let_time_pass(self) -> None:
        follower, picture, state = self._follower, self._squares.picture, self._line.state
        if picture and not self.is_catching_up:
            self._gap.hand_over_cards(follower, picture, self._now)
        last = follower.open[-1] if follower.open else None
        age = self._now - last.since if last else math.inf
        at_fault = bool(last and last.stroke.flags)
        if state.ending:
            if age > costs.ENDING_STANDS and not at_fault:
                follower.open = []
        elif picture is None or (not self._awaiting and not self._differing(picture, 0)):
            if age >= costs.STANDS and not at_fault:
                follower.end_if_stuck(self._now)
        elif self._awaiting:
            if self._awaiting.after_gap and self._differing(picture, costs.STANDS):
                self._resync(picture, fewest=1)
        elif self._differing(picture, costs.DISPUTE_STANDS):
            self._resync(picture, fewest=costs.SQUARES_TO_RESYNC)

    def _differing(self, picture: Picture, seconds: float) -> list[chess.Square]:
        lasted = self._now - picture.sight.time >= seconds
        return squares_in(picture.unexplained(self._line.state.board)) if lasted else []

    def _notices(self) -> tuple[Doubt, ...]:
        picture, line, found = self._squares.picture, self._line, []
        if self._missed and line.state.turn_count - self._missed[0] < _TURNS_MENTIONED:
            found.append(self._missed[1])  # Even at the end, which may rest on a misread piece.
        if self._paused or line.state.ending:
            return tuple(found)
        if picture and self._awaiting:
            if squares := squares_in(picture.disputed(line.state.board)):
                found.append((doubts.awaiting if line.events else doubts.wrong_start)(squares))
        elif picture and (squares := self._differing(picture, costs.DISPUTE_STANDS)):
            found.append(doubts.table_differs(squares))
        return (*found, *recovery.doubts_about_cards(line, self._follower.card_to_check()))

    def _made_view(self) -> LessView:
        following = not self._paused and not self._awaiting
        return view_of(self._follower, self._now, self._notices(), following=following)
