"""The spotter at a simulated table, with voices that were left out of its training."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.figure import SIMULATED, Figure, share
from datasets.painting import Random
from datasets.speech import recordings, voices
from datasets.speech.clip import Clip, Kind, read_sound
from datasets.speech.revoicing import revoiced
from datasets.speech.trials import MANNERS, at_a_table, development_clips, in_every_manner
from kibitz.voice.sound import SAMPLE_RATE
from kibitz.voice.spotter import Spotter

_CHUNK = SAMPLE_RATE // 50
_REAL_IN_NOISE = "real voices, not trained on; simulated noise"
_ENGINES = {
    name.lower(): name for name in ("eSpeak", "Festival", "Flite", "MBROLA", "Pico", "RHVoice")
}


class _Answer(NamedTuple):
    delay: float | None
    """From the word's end until a call at that word is reported, if one is."""
    only_doubted: bool


def figures() -> Iterator[Figure]:
    yield from untrained_voices()
    yield from unseen_voices()
    yield from acted_talk()
    yield from development()


def real_voices(is_call: dict[Path, bool]) -> Iterator[Figure]:
    """The measure-only words are recorded in quiet, so each is also tried at several tables."""
    rng, talk = np.random.default_rng(3), recordings.talk("test")

    def tried(kind: Kind, tables: int) -> list[_Answer]:
        paths = (path for path, call in is_call.items() if call == (kind is Kind.CALL))
        clips = [Clip.alone(read_sound(path), "real", kind, "") for path in paths]
        return _tried(clips * tables, talk, rng)

    calls, others = tried(Kind.CALL, 20), tried(Kind.NEAR_MISS, 5)
    yield Figure('Clips of "uno" in table noise', _REAL_IN_NOISE, _heard(calls))
    yield _flagged(calls, _REAL_IN_NOISE)
    yield Figure("Other words taken for it there", _REAL_IN_NOISE, _heard(others))


def untrained_voices() -> Iterator[Figure]:
    rng, talk = np.random.default_rng(1), recordings.talk("test")
    clips = voices.take_of_the_test_voices(1) + voices.take_of_the_test_voices(2)
    calls = [clip for clip in clips if clip.kind is Kind.CALL]
    alone = [clip for clip in calls if not clip.in_sentence]
    ways = {"alone": alone, "inside a sentence": [clip for clip in calls if clip.in_sentence]}
    ways |= {manner: [revoiced(clip, manner, rng) for clip in alone] for manner in MANNERS}
    results = {way: _tried(said, talk, rng) for way, said in ways.items()}
    every = [answer for answers in results.values() for answer in answers]
    yield from _calls_in_noise("voices not trained on", every)
    for way, answers in results.items():
        yield Figure(f"Of those: {way}", SIMULATED, _heard(answers))
    yield from _by_engine([clip for way in ways.values() for clip in way], every)
    delays = _delays(every)
    measured = f"median {np.median(delays):.2f} s, longest {max(delays):.2f} s"
    yield Figure("From the word's end to the answer", SIMULATED, measured, "1 s", max(delays) <= 1)
    for kind in (Kind.YOO_NO, Kind.YOU_KNOW, Kind.NEAR_MISS):
        answers = _tried([clip for clip in clips if clip.kind is kind], talk, rng)
        doubted = sum(answer.only_doubted for answer in answers)
        yield Figure(f"Taken for a call: {kind.value}", SIMULATED, _heard(answers))
        yield Figure(f"Doubted: {kind.value}", SIMULATED, share(doubted, len(answers)))


def unseen_voices() -> Iterator[Figure]:
    """Kept apart, because these voices have never had a say in the choice of a network."""
    rng, talk = np.random.default_rng(2), recordings.talk("test")
    clips = voices.unseen_clips()
    calls = in_every_manner([clip for clip in clips if clip.kind is Kind.CALL], rng)
    answers = _tried(calls, talk, rng)
    yield from _calls_in_noise("unseen voices", answers)
    yield from _by_engine(calls, answers)
    for kind in (Kind.YOU_KNOW, Kind.NEAR_MISS):
        answers = _tried([clip for clip in clips if clip.kind is kind], talk, rng)
        yield Figure(f"Of theirs, taken for a call: {kind.value}", SIMULATED, _heard(answers))


def acted_talk() -> Iterator[Figure]:
    spotter, lines = Spotter(), recordings.talk("test")
    calls = sum(len(spotter.hear(line.samples)) for line in lines)
    hours = sum(len(line.samples) for line in lines) / SAMPLE_RATE / 3600
    measured = f"{calls} in {60 * hours:.0f} min ({calls / hours:.0f} an hour)"
    yield Figure("False calls in unbroken talk", "real, unseen lines by seen actors", measured)


def development() -> Iterator[Figure]:
    """Judge a new network or threshold by these, and by nothing above."""
    for name, clips in development_clips().items():
        measured = _heard([_answer(clip) for clip in clips])
        yield Figure(f"Taken for a call: {name}", "development set", measured)


def _tried(said: list[Clip], talk: list[Clip], rng: Random) -> list[_Answer]:
    return [_answer(at_a_table(clip, talk, rng)) for clip in said]


def _answer(clip: Clip) -> _Answer:
    spotter = Spotter()
    sound = np.pad(clip.samples, (0, SAMPLE_RATE))
    for start in range(0, len(sound), _CHUNK):
        calls = spotter.hear(sound[start : start + _CHUNK])
        if _any_at_the_word(calls, clip):
            return _Answer((start + _CHUNK) / SAMPLE_RATE - clip.end, only_doubted=False)
    return _Answer(None, _any_at_the_word(spotter.take_doubts(), clip))


def _any_at_the_word(times: list[float], clip: Clip) -> bool:
    return any(clip.start - 0.2 <= time <= clip.end + 0.2 for time in times)


def _calls_in_noise(whose: str, answers: list[_Answer]) -> Iterator[Figure]:
    met = len(_delays(answers)) >= 0.95 * len(answers)
    yield Figure(f"Calls in table noise, {whose}", SIMULATED, _heard(answers), "95%", met)
    yield _flagged(answers, SIMULATED)


def _flagged(answers: list[_Answer], data: str) -> Figure:
    lost = sum(answer.delay is None and not answer.only_doubted for answer in answers)
    return Figure("Neither heard nor doubted, and so flagged", data, share(lost, len(answers)))


def _by_engine(said: list[Clip], answers: list[_Answer]) -> Iterator[Figure]:
    for engine in sorted(set(map(_engine, said))):
        own = [each for clip, each in zip(said, answers, strict=True) if _engine(clip) == engine]
        yield Figure(f"Of those: by {engine}", SIMULATED, _heard(own))


def _heard(answers: list[_Answer]) -> str:
    return share(len(_delays(answers)), len(answers))


def _delays(answers: list[_Answer]) -> list[float]:
    return [answer.delay for answer in answers if answer.delay is not None]


def _engine(clip: Clip) -> str:
    if clip.voice.startswith("en_"):
        return "Piper"
    return _ENGINES.get(clip.voice.partition("-")[0], "Kokoro")
