"""What the diphone voices are given to say. No synthesizer is needed."""

import re

import numpy as np
import pytest

from datasets.speech.clip import Kind
from datasets.speech.diphones import VOICES, Phone, made_up_word, script
from datasets.speech.splices import crossfaded

CALL = re.compile("[uy]nou?")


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


def test_a_seam_has_no_click():
    joined = crossfaded(np.ones(2000, "f4"), -np.ones(2000, "f4"))
    assert (joined[0], joined[-1]) == (1, -1)
    assert np.abs(np.diff(joined)).max() < 0.01
