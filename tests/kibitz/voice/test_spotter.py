"""The spotter with its shipped weights."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from datasets.speech.tones import jingle
from kibitz.voice import network
from kibitz.voice.recording import calls_in
from kibitz.voice.spotter import SAMPLE_RATE, Spotter
from referee.game import FLAG_CODES
from tests.kibitz.voice.files import UNO, WORD, YOU_KNOW, read

ANNOUNCEMENTS = Path(__file__).resolve().parents[3] / "webui" / "static" / "voice"


def hiss(seconds, level=0.002):
    return np.random.default_rng(0).normal(0, level, round(seconds * SAMPLE_RATE)).astype("f4")


def table(seconds, *said):
    """Hiss, with a clip beginning at each given time."""
    sound = hiss(seconds)
    for time, path in said:
        clip = read(path)
        sound[round(time * SAMPLE_RATE) :][: len(clip)] += clip
    return sound


def calls(sound, chunk=4000):
    spotter, starts = Spotter(), range(0, len(sound), chunk)
    return [
        call for at in starts for call in spotter.hear(sound[at : at + chunk])
    ] + spotter.finish()


def test_each_call_is_reported_once_at_the_word_and_you_know_is_not():
    heard = calls(table(7, (1, UNO), (2.5, YOU_KNOW), (4.05, UNO), (5.1, UNO)))
    assert len(heard) == 3
    for call, start in zip(heard, (1, 4.05, 5.1), strict=True):
        assert WORD[0] < call - start < WORD[1]


def test_a_call_is_known_within_a_second_of_its_end():
    assert len(Spotter().hear(table(3, (1, UNO))[: round((2 + WORD[1]) * SAMPLE_RATE)])) == 1


def test_a_recording_that_is_only_the_word_needs_finishing():
    word = read(UNO)[round(WORD[0] * SAMPLE_RATE) : round(WORD[1] * SAMPLE_RATE)]
    spotter = Spotter()
    assert spotter.hear(word) == []
    (call,) = spotter.finish()
    assert 0 < call < len(word) / SAMPLE_RATE
    assert spotter.finish() == []


@pytest.mark.parametrize(
    ("score", "heard", "doubted"), [(9, 1, False), (-1.8, 0, True), (-9, 0, False)]
)
def test_a_score_just_short_of_a_call_is_a_doubt(monkeypatch, score, heard, doubted):
    monkeypatch.setattr("kibitz.voice.spotter.guess", lambda window: network.Guess(score, 1.1))
    spotter = Spotter()
    assert (len(spotter.hear(hiss(0.5))), bool(spotter.take_doubts())) == (heard, doubted)
    assert spotter.take_doubts() == []


def test_chunking_changes_nothing():
    sound = table(2.5, (0.5, UNO))
    assert calls(sound, 7) == calls(sound, 1920) == calls(sound, len(sound)) != []


@pytest.mark.parametrize("gain", [0.003, 0.1, 4])
def test_gain_changes_next_to_nothing(gain):
    sound = table(2.5, (0.5, UNO))
    (call,) = calls(sound)
    assert calls(np.clip(sound * gain, -1, 1)) == [pytest.approx(call, abs=0.05)]


def test_broken_samples_do_not_deafen_it():
    sound = table(3, (1.5, UNO))
    sound[100:103] = np.nan, np.inf, -np.inf
    assert len(calls(sound)) == 1


def test_silence_hiss_and_hum_never_reach_the_network(monkeypatch):
    hum = 0.1 * np.sin(np.arange(5 * SAMPLE_RATE, dtype="f4") * (2 * np.pi * 200 / SAMPLE_RATE))
    for steady in (np.zeros(5 * SAMPLE_RATE, "f4"), hiss(5), hiss(5) + hum):
        spotter = Spotter()
        spotter.hear(steady[: 2 * SAMPLE_RATE])  # Its onset is worth a look.
        with monkeypatch.context() as patch:
            patch.setattr(network, "_session", lambda weights: pytest.fail("The network ran."))
            assert spotter.hear(steady[2 * SAMPLE_RATE :]) == []


def test_it_keeps_only_the_last_moment_of_sound():
    spotter = Spotter()
    spotter.hear(hiss(2))
    tracemalloc.start()
    for _ in range(15):
        spotter.hear(hiss(1))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < hiss(2).nbytes


@pytest.mark.parametrize("code", [*FLAG_CODES, "must-play"])
def test_the_referees_own_voice_is_never_a_call(code):
    heard = calls_in(str(ANNOUNCEMENTS / f"{code}.mp3"))
    assert heard.audible
    assert heard.calls == ()


def test_real_people_are_heard(shared_data):
    folder = shared_data / "speech" / "words"
    rows = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    heard = [row["word"] for row in rows if calls_in(str(folder / row["audio"])).calls]
    assert heard.count("uno") >= 11
    assert len(heard) - heard.count("uno") <= 2


def test_chimes_are_no_calls():
    rng = np.random.default_rng(1)
    chimes = [np.pad(jingle(rng).samples, (0, SAMPLE_RATE // 2)) for _ in range(40)]
    assert calls(0.2 * np.concatenate(chimes)) == []
