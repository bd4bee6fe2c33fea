"""What the diphone voices are given to say, and other made-up sounds. No synthesizer is needed."""

import re

import numpy as np
import pytest

from datasets.speech import diphones, voices
from datasets.speech.accents import fronted
from datasets.speech.clip import Clip, Kind
from datasets.speech.diphones import VOICES, Phone, made_up_word, script
from datasets.speech.spellings import LANGUAGES, spelt, spelt_phrase
from datasets.speech.splices import crossfaded

CALL = re.compile("[uy]n(ou?|@[uy]?)")


def words(kind):
    rng = np.random.default_rng(0)
    return [made_up_word(kind, voice, rng) for voice in VOICES * 20]


@pytest.mark.parametrize("kind", [Kind.CALL, Kind.NEAR_MISS, Kind.YOO_NO, Kind.YOU_KNOW])
def test_only_a_call_has_the_sounds_of_one(kind):
    texts = {"".join(phone.sound for phone in word) for word in words(kind)}
    assert {bool(CALL.fullmatch(text)) for text in texts} == {kind is Kind.CALL}


def test_you_know_is_stressed_on_its_second_syllable():
    for _, you, _, *know in words(Kind.YOU_KNOW):
        assert you.milliseconds < sum(phone.milliseconds for phone in know)


def test_a_script_has_the_voice_s_own_symbols_between_two_silences():
    phones = [Phone("u", 150), Phone("n", 70), Phone("o", 200)]
    lines = script(phones, "en1", 120, np.random.default_rng(0)).splitlines()
    assert [line.split()[:2] for line in lines[1:-1]] == [["u:", "150"], ["n", "70"], ["@U", "200"]]
    assert lines[0][0] == lines[-1][0] == "_"


@pytest.mark.parametrize("language", sorted(LANGUAGES))
def test_only_a_call_is_spelt_like_one_and_every_word_in_one_alphabet(language):
    rng, calls = np.random.default_rng(0), {spelt(call, language) for call in ("uno", "unou")}
    for phrase in (spelt_phrase(rng, language) for _ in range(500)):
        assert (phrase.word in calls) == (phrase.kind is Kind.CALL)
        assert bool(re.search("[a-z]", phrase.word)) == (language not in ("ky", "mk", "ru", "uk"))


def test_two_sounds_that_a_language_writes_as_one_letter_are_not_spelt_apart():
    assert spelt("ju nou", "uk") == "ю ноу"
    assert spelt("ju no", "fr") == "you no"


def test_a_seam_has_no_click():
    joined = crossfaded(np.ones(2000, "f4"), -np.ones(2000, "f4"))
    assert (joined[0], joined[-1]) == (1, -1)
    assert np.abs(np.diff(joined)).max() < 0.01


def test_a_word_in_a_sentence_is_found_at_its_own_sounds(monkeypatch):
    said = []

    def spoken(phones, voice, rng):
        said[:] = phones
        return np.ones(48_000, "f4")

    monkeypatch.setattr(diphones, "_spoken", spoken)
    rng, sentences = np.random.default_rng(0), 0
    for _ in range(200):
        [clip] = diphones.Mbrola(VOICES).say(rng)
        if clip.in_sentence:
            ends = 0.2 + np.cumsum([phone.milliseconds for phone in said]) / 1000
            inside = (clip.start + 0.001 < ends) & (ends < clip.end + 0.001)
            assert "".join(np.array([phone.sound for phone in said])[inside]) == clip.text
            sentences += 1
    assert sentences > 50


def test_fronting_raises_the_second_formant_and_keeps_the_first():
    pitches = np.arange(100, 4000, 100)
    strengths = sum(1 / np.hypot(1, (pitches - formant) / 60) for formant in (400, 1000, 2700))
    times = np.arange(8000) / 16_000
    vowel = (strengths @ np.sin(2 * np.pi * np.outer(pitches, times))).astype("f4")
    moved = fronted(Clip(vowel, "", Kind.CALL, "", 0, 0.5), np.random.default_rng(0)).samples
    heard = np.abs(np.fft.rfft(moved[400:1200]))[pitches // 20]
    assert pitches[heard.argmax()] == 400
    assert 1200 <= pitches[7:20][heard[7:20].argmax()] <= 1800


def test_a_synthesizers_silence_is_no_clip(tmp_path, monkeypatch):
    class SometimesMute:
        def __init__(self, names):
            pass

        def say(self, rng):
            sound = rng.normal(size=1600).astype("f4") * rng.integers(2)
            return [Clip.alone(sound, "mute", Kind.CALL, "uno")]

    monkeypatch.setenv("KIBITZ_WORK", str(tmp_path))
    monkeypatch.setattr(voices, "Mbrola", SometimesMute)
    clips = voices.diphone_clips("unseen")
    assert clips
    assert all(clip.samples.any() for clip in clips)
