"""The judge of one game."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Literal

from referee.events import Start
from referee.evidence import Observation
from referee.game import Flag
from referee.judge import card_turns, costs, questions
from referee.judge.calls import Calls, Heard, Woven
from referee.judge.lessons import lessons_of
from referee.judge.reading import Reading
from referee.judge.steps import wait_before_showing
from referee.judge.tracker import Tracker
from referee.judge.view import Choice, Question, View
from referee.record import Record
from referee.uno_chess import UnoChess


class Judge:
    """Turns observations into a record. Times are in seconds, all on one clock."""

    def __init__(self, start: Start, *, listening: bool, midway: bool = False) -> None:
        """`listening` says whether a call of "uno" would reach the judge.

        `midway` says that the start's position was read from the table, and may be misread.
        """
        self._tracker = Tracker(start, midway=midway)
        self._asked_since: dict[Question, float] = {}
        self._calls = Calls(listening)
        self._now = -math.inf
        self._finished = False
        self._flagged_since: dict[Flag, float] = {}
        self._lessons: tuple[tuple[float, str], ...] | None = None
        self._refresh()

    def observe(self, observation: Observation) -> None:
        if self._finished:
            return
        self._now = max(self._now, observation.time)
        self._tracker.wait_until(self._now)
        self._tracker.observe(observation)
        self._refresh()

    def tick(self, time: float) -> None:
        """Let time pass with the table unchanged."""
        self._now = max(self._now, time)
        if self._now >= self._next_deadline and not self._finished:
            self._tracker.wait_until(self._now)
            self._refresh()

    def call(self, kind: Literal["uno", "catch"], time: float) -> None:
        self.tick(time)
        self._calls.heard.append(Heard(kind, time))
        self._calls.heard.sort(key=lambda call: call.time)
        self._refresh()

    def answer(self, question: Question, choice: Choice) -> None:
        """Ignored if the question is no longer open."""
        if question in self._asked_since and not self._finished:
            self._tracker.answer(question.turn, choice)
            self._refresh()

    def finish(self) -> None:
        """The source has ended."""
        if not self._finished:
            self._tracker.finish(self._now)
            self._finished = True
            self._refresh()

    @property
    def has_begun(self) -> bool:
        """Whether the board has shown the starting position."""
        return self._tracker.has_begun

    def view(self) -> View:
        """The same object for as long as nothing changes."""
        return self._view

    def lessons(self) -> tuple[tuple[float, str], ...]:
        """The time and placement of each board observation that is committed and beyond doubt."""
        if self._lessons is None:
            self._lessons = lessons_of(self._tracker.beam, finished=self._finished)
        return self._lessons

    def _refresh(self) -> None:
        reading, woven = self._presented()
        state, step = woven.state, reading.step
        now = self._now
        self._flagged_since = {flag: self._flagged_since.get(flag, now) for flag in state.flags}
        ripe_at = {flag: self._ripe_at(flag, woven) for flag in state.flags}
        shown = tuple(flag for flag in state.flags if self._finished or ripe_at[flag] <= now)
        caught = state.ending is not None and state.ending.reason == "caught"
        pending = None if state.ending else reading.pending
        # A turn without a move ends with the opponent's card, and can be made good under it.
        in_hand = step.turn is not None and (reading.pending is None or step.passed)
        in_hand = in_hand and not self._finished and not caught
        question = questions.open_question(self._tracker.beam)
        self._asked_since = {question: self._asked_since.get(question, now)} if question else {}
        ask_at = self._asked_since[question] + costs.FLAG_STANDS if question else math.inf
        self._view = View(
            record=Record(state.start, tuple(woven.events)),
            state=state,
            pending_card=pending.card if pending else None,
            provisional=in_hand and not step.settled(now),
            alarms=tuple(flag for flag in shown if in_hand and _is_open(flag, woven, reading)),
            shown_flags=shown,
            notices=self._tracker.notices(now),
            question=question if ask_at <= now else None,
        )
        self._lessons = None
        deadlines = [*ripe_at.values(), *self._tracker.deadlines(), woven.call_due_at or math.inf]
        deadlines.append(ask_at)
        if pending:
            deadlines.append(pending.time + costs.CALL_GRACE)
        self._next_deadline = min((time for time in deadlines if time > now), default=math.inf)

    def _presented(self) -> tuple[Reading, Woven]:
        best = self._tracker.best
        woven = self._woven(best)
        state, pending = woven.state, best.pending
        if pending is None or self._now < pending.time + costs.CALL_GRACE:
            return best, woven
        # A lone piece often has to discard, and its call falls due before the opponent acts.
        if isinstance(state, UnoChess) and state.owes_uno(state.board.turn):
            closed = card_turns.true_discard(best.step, pending)
            if closed is not None:
                discarded = replace(best, step=closed, pending=None)
                called = self._woven(discarded)
                if len(called.state.flags) > len(state.flags):
                    return discarded, called
        return best, woven

    def _woven(self, reading: Reading) -> Woven:
        next_card = reading.pending.time if reading.pending else None
        return self._calls.weave(reading.step, next_card, self._now, finished=self._finished)

    def _ripe_at(self, flag: Flag, woven: Woven) -> float:
        """When the flag is fit to show."""
        if flag.code != "missed-uno":
            return self._flagged_since[flag] + wait_before_showing(flag.code)
        waiting = woven.call_due_at is not None and flag.turn == woven.state.turn_count
        return woven.call_due_at or math.inf if waiting else -math.inf


def _is_open(flag: Flag, woven: Woven, reading: Reading) -> bool:
    """Whether the players can still do something about the flag."""
    state = woven.state
    if flag.turn != state.turn_count:
        return False
    if flag.code == "missed-uno":
        return isinstance(state, UnoChess) and state.catch_open and reading.pending is None
    return True
