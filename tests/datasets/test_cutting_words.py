"""Where actors' words are cut. Tones stand for the vowels, so no recogniser is needed."""

import numpy as np
import pytest

from datasets.speech import english
from datasets.speech.clip import Clip, Kind
from datasets.speech.transcripts import Word, _words
from kibitz.voice.sound import SAMPLE_RATE


@pytest.fixture(autouse=True)
def one_speaker(monkeypatch):
    monkeypatch.setattr(english, "_voice_in", lambda samples: np.zeros(1))


def line(*words):
    """Each word is its text, its start and end, and its loudness."""
    times = np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE
    level = sum(loud * ((start <= times) & (times < end)) for _, start, end, loud in words)
    samples = (level * np.sin(2 * np.pi * 500 * times)).astype("f4")
    spelt = [Word(text, tuple(start + 0.02 * np.arange(len(text)))) for text, start, *_ in words]
    return Clip(samples, "actor", Kind.TALK, "", 0, 2), spelt


def seconds_of(part, *words):
    return [len(half.sound) / SAMPLE_RATE for half in english._halves(line(*words), part)]


def test_a_held_letter_counts_once_and_a_doubled_one_twice():
    steps = ["<pad>", "T", "T", "O", "<pad>", "O", "|", "|", "N", "O"]
    assert _words(steps) == [Word("TOO", (0.02, 0.06, 0.1)), Word("NO", (0.16, 0.18))]


def test_a_vowel_is_cut_without_its_consonant():
    [whole], [cut] = (seconds_of("oo", (text, 0.5, 0.7, 1)) for text in ("OOH", "TOO"))
    assert whole == pytest.approx(0.2, abs=0.02)
    assert 0.12 <= cut <= whole - 0.03


def test_a_vowel_stops_short_of_the_next_word():
    [cut] = seconds_of("oo", ("OOH", 0.5, 0.68, 1), ("AH", 0.68, 1.2, 1))
    assert cut < 0.18


@pytest.mark.parametrize("word", [("TOO", 0.5, 0.58, 1), ("TOO", 0.5, 0.7, 0.2)])
def test_a_short_or_faint_word_gives_nothing(word):
    assert seconds_of("oo", word, ("AH", 1.2, 1.5, 1)) == []


def test_only_a_vowel_and_a_no_make_a_call():
    texts = ("TOO", "YOU", "SEE", "NO", "GO")
    said = [line((text, 0.5, 0.75, 1)) for text in texts]
    joined = english.spliced_words(said, 200, np.random.default_rng(0))
    kinds = {(clip.text, clip.kind) for clip in joined}
    # A "you" whose "y" is cut off is a bare vowel too.
    assert {text for text, kind in kinds if kind is Kind.CALL} <= {"TOO+NO", "YOU+NO"}
    assert {text for text, kind in kinds if kind is Kind.YOU_KNOW} == {"YOU+NO"}
    assert {("TOO+NO", Kind.CALL), ("TOO+GO", Kind.NEAR_MISS), ("SEE+NO", Kind.NEAR_MISS)} <= kinds


def test_you_know_is_found_only_in_that_order():
    you, know = ("YOU", 0.5, 0.6, 1), ("KNOW", 0.6, 0.9, 1)
    backwards = line(("KNOW", 0.2, 0.5, 1), you)
    [found] = english.you_knows([line(you, know), backwards])
    assert found.start < 0.5 < 0.66 < found.end < 0.9
