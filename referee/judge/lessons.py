"""The positions that vision may learn this set's looks from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from referee.judge import costs
from referee.judge.placement import letters_of
from referee.judge.reading import Lesson, Reading
from referee.judge.sight import Sight


def with_lesson(reading: Reading, sight: Sight) -> Reading:
    """Note what this reading makes of the latest picture."""
    step = reading.step
    fits = sight.disputed(step.pieces).sum() <= costs.LESSON_MOST_DISPUTED
    sound = reading.tidy and not step.guessed and (fits or reading.lesson is None)
    return replace(reading, lesson=Lesson(sight.time, step if sound else None, reading.lesson))


def lessons_of(beam: Sequence[Reading], *, finished: bool) -> tuple[tuple[float, str], ...]:
    best = beam[0]
    horizon = best.pending.time if best.pending else best.step.opened
    standing = {step.pieces.tobytes() for step in best.step.backwards()}
    contested = {
        time
        for rival in beam[1:]
        if rival.cost - best.cost < costs.LESSON_MARGIN
        for time in _disagreements(best.lesson, rival.lesson)
    }
    found = []
    lesson = best.lesson
    while lesson is not None:
        committed = finished or lesson.time < horizon or lesson.earlier is None
        step = lesson.step
        if (
            step
            and committed
            and lesson.time not in contested
            and step.pieces.tobytes() in standing
        ):
            found.append((lesson.time, letters_of(step.pieces)))
        lesson = lesson.earlier
    return tuple(reversed(found))


def _disagreements(ours: Lesson | None, theirs: Lesson | None) -> Iterator[float]:
    while ours is not None and theirs is not None and ours is not theirs:
        if ours.step and not (theirs.step and np.array_equal(ours.step.pieces, theirs.step.pieces)):
            yield ours.time
        ours, theirs = ours.earlier, theirs.earlier
