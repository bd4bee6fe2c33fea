from types import SimpleNamespace

import pytest

from tests.kibitz.fakes import FakeJudge, FakeObserver


@pytest.fixture
def fakes(monkeypatch):
    """Puts the fakes in place, plays recordings at full speed, and lists each fake that is made."""
    made = SimpleNamespace(judges=[], observers=[])

    def noting(fake, instances):
        def make(*arguments, **options):
            instances.append(fake(*arguments, **options))
            return instances[-1]

        return make

    monkeypatch.setattr("kibitz.table.pipeline.Judge", noting(FakeJudge, made.judges))
    monkeypatch.setattr("kibitz.table.pipeline.Observer", noting(FakeObserver, made.observers))
    monkeypatch.setattr("kibitz.table.running.paced", lambda source: source)
    return made
