"""The spotter on the measure-only speech, and what it costs."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.figure import UNSEEN, Figure, share
from datasets.shared import data_folder
from kibitz.voice.recording import calls_in
from kibitz.voice.sound import SAMPLE_RATE, Samples
from kibitz.voice.soundtrack import soundtrack
from kibitz.voice.spotter import Spotter

_TO_CALL = 10
"""About as many seconds as a player has in which to call."""


def figures() -> Iterator[Figure]:
    yield from real_words()
    yield from meetings()
    yield from quiet_room()

    # Imported late, so that the parts above run without the synthesizers.
    from benchmarks import hearing_trials

    yield from hearing_trials.real_voices(_words())
    yield from hearing_trials.figures()


def real_words() -> Iterator[Figure]:
    calls: list[bool] = []
    others: list[bool] = []
    for path, is_call in _words().items():
        heard = calls_in(str(path))
        (calls if is_call else others).append(bool(heard and heard.calls))
    found, false = sum(calls), sum(others)
    yield Figure('Hearing: clips of "uno"', UNSEEN, share(found, len(calls)), "11", found >= 11)
    yield Figure(
        "Other words taken for it", UNSEEN, share(false, len(others)), "at most 2", false <= 2
    )


def meetings() -> Iterator[Figure]:
    chunks = [chunk for path, _ in _labelled("meetings") for chunk in soundtrack(str(path)) or ()]
    calls, doubts, load = _listened(chunks)
    seconds = sum(map(len, chunks)) / SAMPLE_RATE
    yield Figure(
        "False calls in English meetings", UNSEEN, f"{len(calls)} in {seconds / 60:.1f} min"
    )
    for name, times in (("a false call", calls), ("a false call or a doubt", calls + doubts)):
        spoilt = share(len({time // _TO_CALL for time in times}), math.ceil(seconds / _TO_CALL))
        yield Figure(f"Stretches of {_TO_CALL} s with {name}", UNSEEN, spoilt)
    yield Figure("Share of a core, in those meetings", UNSEEN, f"{load:.1%}", "25%", load <= 0.25)


def quiet_room() -> Iterator[Figure]:
    hiss = np.random.default_rng(0).normal(0, 0.002, (600, SAMPLE_RATE // 10)).astype("f4")
    yield Figure("Share of a core, in a quiet room", "hiss", f"{_listened(list(hiss))[2]:.1%}")


def _listened(chunks: list[Samples]) -> tuple[list[float], list[float], float]:
    """The calls, the doubts, and the processor's time for each second of sound."""
    spotter, began, calls, doubts = Spotter(), time.process_time(), [], []
    for chunk in chunks:
        calls += spotter.hear(chunk)
        doubts += spotter.take_doubts()
    return calls, doubts, (time.process_time() - began) * SAMPLE_RATE / sum(map(len, chunks))


def _words() -> dict[Path, bool]:
    """Whether each is the call."""
    return {path: row["word"] == "uno" for path, row in _labelled("words")}


def _labelled(name: str) -> Iterator[tuple[Path, dict[str, Any]]]:
    folder = data_folder() / "speech" / name
    for row in map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
        yield folder / row["audio"], row
