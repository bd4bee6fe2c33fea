"""A live source that fails and comes back."""

import numpy as np
import pytest

from vision.errors import VisionError
from vision.sources import Frame, Reconnecting, Source, reconnecting


class Flaky(Source):
    """Gives frames at these times and then fails."""

    name = "camera 0"
    live = True

    def __init__(self, *times):
        self.times = times
        self.closed = False

    def frames(self):
        for time in self.times:
            yield Frame(np.zeros((2, 2, 3), np.uint8), time)
        raise VisionError("No picture.")

    def close(self):
        self.closed = True


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(reconnecting, "RETRY_SECONDS", 0)


def test_it_is_reopened_until_it_works_and_time_runs_on(monkeypatch):
    monkeypatch.setattr(reconnecting, "monotonic", iter([100, 101, 104, 105]).__next__)
    first, attempts, causes = Flaky(5, 6), iter([None, Flaky(1)]), []

    def reopen():
        if source := next(attempts):
            return source
        raise VisionError("Cannot open it.")

    frames = Reconnecting(first, reopen, causes.append).frames()

    assert [next(frames).time for _ in range(3)] == [5, 6, 10]
    assert causes == ["No picture."] * 2
    assert first.closed


def test_one_that_never_gave_a_frame_is_an_error():
    with pytest.raises(VisionError, match="No picture"):
        next(Reconnecting(Flaky(), Flaky, print).frames())


def test_closing_ends_the_attempts():
    source = Reconnecting(Flaky(0), Flaky, lambda cause: source.close())
    assert len(list(source.frames())) == 1
