"""Referees a recording as fast as it can be read."""

from __future__ import annotations

from collections.abc import Callable

from kibitz.table.pipeline import Pipeline
from kibitz.table.setup import Setup
from referee.errors import InputError
from referee.record import Record
from vision.sources import Source, is_live, open_source


def open_recording(spec: str) -> Source:
    if is_live(spec):
        raise InputError(
            "A camera or stream has no end to transcribe: use `kibitz watch`. "
            "A folder whose name is a number is written ./12."
        )
    return open_source(spec)


def transcribe_recording(
    source: Source,
    setup: Setup,
    *,
    on_frame: Callable[[], None] = lambda: None,
    on_notice: Callable[[str], None] = lambda message: None,
) -> Record:
    """The recording's game. The judge's notices follow it, once it is known to be a game."""
    pipeline = Pipeline(setup, listening=False)
    notices: dict[str, None] = {}

    def collect_notices() -> None:
        view = pipeline.judge.view()
        for doubt in view.notices:
            notices[f"After turn {view.state.turn_count}: {doubt.message}"] = None

    for frame in source.frames():
        pipeline.take(frame)
        collect_notices()
        on_frame()
    pipeline.finish(source.name)
    collect_notices()
    for notice in notices:
        on_notice(notice)
    return pipeline.judge.view().record
