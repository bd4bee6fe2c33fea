"""Decodes a recording on another core while its frames are being refereed."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from vision.sources.base import Frame, Source

_MOST_BYTES = 40_000_000
_MOST_FRAMES = 12


def read_ahead(source: Source) -> Iterator[Frame]:
    frames = source.frames()
    decoder = ThreadPoolExecutor(max_workers=1)
    try:
        waiting = deque([decoder.submit(next, frames, None)])
        while (frame := waiting.popleft().result()) is not None:
            room = min(_MOST_FRAMES, max(1, _MOST_BYTES // frame.image.nbytes))
            while len(waiting) < room:
                waiting.append(decoder.submit(next, frames, None))
            yield frame
    finally:
        decoder.shutdown(cancel_futures=True)
