"""Tells the judge what a microphone or a sound track heard, and when it could not hear."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

import numpy as np

from kibitz.voice.sound import SAMPLE_RATE, Samples, has_signal
from kibitz.voice.soundtrack import soundtrack
from kibitz.voice.spotter import Spotter
from referee.errors import InputError
from referee.judge.interface import AnyJudge
from referee.judge.spans import Spans
from vision.errors import VisionError
from webui.table import Ears

_SPOTTING_SECONDS = 1.0
"""A word is known this long after it is said, and lost if the sound stops before that."""
_DROPOUT_SECONDS, _LOST_SECONDS = 1.2, 3.0
_ECHO_SECONDS = 0.3


class _Word(NamedTuple):
    time: float
    is_plain: bool

    def tell(self, judge: AnyJudge, shift: float = 0.0) -> None:
        """One that was only nearly a call is not counted, but nobody is accused of silence."""
        time = self.time + shift
        if self.is_plain:
            judge.call("voice", time)
        else:
            judge.was_deaf(time, time)


class _Spotting:
    """A spotter that sleeps through the sound that it is not wanted for."""

    def __init__(self) -> None:
        self._spotter: Spotter | None = None
        self._seconds = 0.0

    def words(self, samples: Samples | None, until: float, *, wanted: bool) -> list[_Word]:
        """Those that this sound, which lasts `until` then, brings to light. None ends the sound."""
        spotter = self._spotter
        if samples is None or not wanted:
            self._spotter = None
            return self._timed(spotter, spotter.finish(), until) if spotter else []
        if spotter is None:
            spotter = self._spotter = Spotter()
            self._seconds = 0.0
        self._seconds += len(samples) / SAMPLE_RATE
        return self._timed(spotter, spotter.hear(samples), until)

    def _timed(self, spotter: Spotter, calls: list[float], until: float) -> list[_Word]:
        began = until - self._seconds
        doubts = [_Word(began + time, False) for time in spotter.take_doubts()]
        return sorted(doubts + [_Word(began + time, True) for time in calls])


class Microphone:
    """`hear` is for the server's threads, and the rest for the table's. No sound is kept."""

    def __init__(self) -> None:
        self.calls_heard = 0
        self._spotting, self._spotting_lock = _Spotting(), threading.Lock()
        self._lock = threading.Lock()
        self._wanted = True
        self._sender: str | None = None
        self._arrived = self._signal_at = self._told_at = monotonic()
        self._words: list[_Word] = []
        self._voice = Spans()
        self._voice_from = self._voice_until = -np.inf

    def hear(self, pcm: bytes, sender: str) -> None:
        if len(pcm) % 2:
            raise InputError("Sound comes as whole 16-bit samples.")
        samples, now = (np.frombuffer(pcm, "<i2") / 32768).astype(np.float32), monotonic()
        with self._lock:
            if self._sender not in (None, sender) and now - self._arrived < _LOST_SECONDS:
                raise InputError("Another device is this table's microphone.")
            if self._sender is None or has_signal(samples):
                self._signal_at = now
            self._sender, self._arrived = sender, now
        try:
            with self._spotting_lock:
                found = self._spotting.words(samples, now, wanted=self._wanted)
        except VisionError as error:
            self.switch_off()
            raise InputError(str(error)) from None
        with self._lock:
            self._words += found

    def switch_off(self) -> None:
        with self._lock:
            self._sender = None

    def referee_speaks(self, seconds: float) -> None:
        now = monotonic()
        if self._voice_until > -np.inf:
            self._voice.add(self._voice_from, min(self._voice_until, now + _ECHO_SECONDS))
        self._voice_from, self._voice_until = now, now + seconds + _ECHO_SECONDS

    @property
    def state(self) -> Ears:
        if self._sender is None:
            return "off"
        return "on" if monotonic() - self._signal_at < _LOST_SECONDS else "lost"

    def tell(self, judge: AnyJudge, time: float, *, counts: bool, near: bool, owed: bool) -> None:
        """`time` is now, on the game's clock. `near` and `owed` say how close a call is."""
        now = monotonic()
        with self._lock:
            words, self._words = self._words, []
            since, self._told_at = self._told_at, now
            in_use, silent_for = self._sender is not None, now - self._signal_at
        # Before the first turn, people try whether they are heard.
        state = judge.view().state
        self._wanted = near or not state.turn_count
        words = [word for word in words if not self._spoke(word.time, word.time)]
        # Talk passes for a call now and then, and a page chirps for each that is counted.
        if owed or not state.turn_count:
            self.calls_heard += sum(word.is_plain for word in words)
        if not counts:
            return
        if in_use:
            judge.listened(time - (now - since), time)
            if silent_for > _DROPOUT_SECONDS:
                judge.was_deaf(time - silent_for - _SPOTTING_SECONDS, time)
            elif self._spoke(since, now):
                judge.was_deaf(time - (now - since), time)
        for word in words:
            word.tell(judge, time - now)

    def _spoke(self, start: float, end: float) -> bool:
        speaking = self._voice_from <= end and start <= self._voice_until
        return speaking or self._voice.meet(start, end)


class Soundtrack:
    """A recording's sound, heard in step with its pictures."""

    def __init__(self, chunks: Iterator[Samples]) -> None:
        self._chunks = chunks
        self._spotting = _Spotting()
        self._heard_until = 0.0
        self._ended = False
        self._words: list[_Word] = []

    @classmethod
    def of(cls, path: str) -> Soundtrack | None:
        """None for a video that is silent from end to end, or whose sound cannot be read."""
        try:
            audible = any(map(has_signal, soundtrack(path) or ()))
            return cls(chunks) if audible and (chunks := soundtrack(path)) else None
        except InputError:
            return None

    def tell(self, judge: AnyJudge, time: float, *, wanted: bool, last: bool = False) -> None:
        """With `last`, there is no picture after this time."""
        while not self._ended and self._heard_until < time + 2 * _SPOTTING_SECONDS:
            try:
                samples = next(self._chunks, None)
            except InputError:
                samples = None
            self._ended = samples is None
            self._heard_until += 0 if samples is None else len(samples) / SAMPLE_RATE
            self._words += self._spotting.words(samples, self._heard_until, wanted=wanted)
        judge.listened(0.0, time)
        if time > self._heard_until:
            judge.was_deaf(self._heard_until, time)
        while self._words and (last or self._words[0].time <= time):
            self._words.pop(0).tell(judge)
