"""Recorded voices are read once and kept, but never in the place of others."""

import shutil

import pytest

from datasets.speech import recordings
from tests.kibitz.voice.files import UNO, YOU_KNOW


@pytest.fixture
def sounds(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_WORK", str(tmp_path / "work"))
    monkeypatch.setenv("KIBITZ_SOUNDS", str(tmp_path))
    for speaker, path in (("first", UNO), ("second", YOU_KNOW)):
        (tmp_path / speaker).mkdir()
        shutil.copy(path, tmp_path / speaker)
    return tmp_path


def speakers(monkeypatch, *patterns):
    monkeypatch.setitem(recordings._WORDS, "training", patterns)
    return [clip.voice for clip in recordings.words("training")]


def test_a_new_source_is_read_although_an_earlier_run_kept_its_words(sounds, monkeypatch):
    assert speakers(monkeypatch, "first/*") == ["first"]
    assert speakers(monkeypatch, "first/*", "second/*") == ["first", "second"]
    shutil.rmtree(sounds / "first")
    assert speakers(monkeypatch, "first/*") == ["first"]


@pytest.mark.usefixtures("sounds")
def test_a_missing_source_is_named(monkeypatch):
    with pytest.raises(FileNotFoundError, match=r"third.*docs/training\.md"):
        speakers(monkeypatch, "first/*", "third/*")
