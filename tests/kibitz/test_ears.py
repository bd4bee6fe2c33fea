"""From a microphone to the judge. A loud second stands for the word, so no model is needed."""

import numpy as np
import pytest

from referee.errors import InputError

HISS = np.resize(np.array([9, -9], "<i2"), 16000).tobytes()
WORD = np.resize(np.array([9000, -9000], "<i2"), 16000).tobytes()
MUMBLE = np.resize(np.array([900, -900], "<i2"), 16000).tobytes()
MUTED = bytes(32000)


class LoudnessSpotter:
    def __init__(self):
        self._seconds = self._loudest = 0

    def hear(self, samples):
        self._seconds += len(samples) / 16000
        self._loudest = samples.max()
        return [self._seconds - 0.5] if self._loudest > 0.1 else []

    def take_doubts(self):
        return [self._seconds - 0.5] if 0.01 < self._loudest <= 0.1 else []

    def finish(self):
        return []


@pytest.fixture
def sound(evening, monkeypatch):
    """Sets what the microphone sends from now on."""
    monkeypatch.setattr("kibitz.table.ears.Spotter", LoudnessSpotter)

    def sound(pcm):
        evening.each_second = lambda: pcm and evening.table.take_sound(pcm, "the laptop")

    sound(HISS)
    return sound


def say_uno(evening, sound, word=WORD):
    sound(word)
    evening.players.think(1)
    sound(HISS)


def calls(evening):
    evening.players.think()
    return evening.state.turns[-1].calls, [code for _, code, _ in evening.flags]


def test_a_spoken_call_counts(evening, sound):
    evening.leave_black_with_a_king()
    say_uno(evening, sound)
    assert calls(evening) == (("uno",), [])
    assert (evening.state.ears, evening.state.calls_heard) == ("on", 1)


def test_the_word_means_nothing_while_no_call_is_owed(evening, sound):
    evening.players.play("R2:b2b3")
    say_uno(evening, sound)
    assert (calls(evening), evening.state.calls_heard) == (((), []), 0)


def test_no_call_is_flagged_in_words_that_are_not_one(evening, sound):
    evening.leave_black_with_a_king()
    assert calls(evening) == ((), ["missed-uno"])
    assert "uno" not in evening.state.flags[0].spoken.lower()
    evening.send("dismiss", turn=2, code="missed-uno")
    assert calls(evening) == (("uno",), [])


def test_what_was_nearly_a_call_is_unverified(evening, sound):
    evening.leave_black_with_a_king()
    say_uno(evening, sound, MUMBLE)
    assert (calls(evening), evening.state.calls_heard) == ((("uno?",), []), 0)


def test_what_was_nearly_a_call_can_still_be_caught(evening, sound):
    evening.leave_black_with_a_king()
    say_uno(evening, sound, MUMBLE)
    evening.players.think()
    assert evening.send("catch").result == "1-0"


def test_what_was_nearly_a_call_excuses_nothing_once_the_call_is_overdue(evening, sound):
    evening.leave_black_with_a_king()
    evening.players.think()
    say_uno(evening, sound, MUMBLE)
    assert (calls(evening), evening.state.question) == (((), ["missed-uno"]), None)


def test_a_late_call_is_asked_about(evening, sound):
    evening.leave_black_with_a_king()
    evening.players.think()
    say_uno(evening, sound)
    assert evening.send("answer", question=evening.state.question.id, choice=1).result == "1-0"


def test_the_referees_own_voice_is_no_call(evening, sound):
    evening.leave_black_with_a_king()
    evening.players.think()
    evening.send("speaking", seconds=3)
    say_uno(evening, sound)
    assert (calls(evening), evening.state.calls_heard) == (((), ["missed-uno"]), 0)


def test_a_call_that_the_referee_may_have_drowned_is_unverified(evening, sound):
    evening.leave_black_with_a_king()
    evening.send("speaking", seconds=3)
    assert calls(evening) == (("uno?",), [])


@pytest.mark.parametrize("failure", [None, MUTED], ids=["gone", "muted"])
def test_a_microphone_that_fails_accuses_nobody_and_says_so(evening, sound, failure):
    evening.leave_black_with_a_king()
    sound(failure)
    assert calls(evening) == (("uno?",), [])
    assert "microphone" in evening.state.notices[0].message


def test_once_it_is_switched_off_the_button_is_needed(evening, sound):
    evening.players.think()
    sound(None)
    assert evening.send("microphone-off").ears == "off"
    evening.leave_black_with_a_king()
    assert calls(evening) == ((), ["missed-uno"])


def test_a_table_has_one_microphone_at_a_time(evening, sound):
    evening.players.think(1)
    with pytest.raises(InputError, match="Another device"):
        evening.table.take_sound(HISS, "the phone")


def test_a_held_flag_shows_once_the_chance_to_catch_has_passed(evening):
    evening.send("settings", hold_uno_flag=True)
    evening.leave_black_with_a_king()
    assert (calls(evening), evening.state.turns[-1].flagged) == (((), []), False)
    evening.players.lay("R2")
    assert calls(evening) == ((), ["missed-uno"])


def test_only_teaching_mode_prompts_the_call(evening):
    evening.players.play("R1:a1a5")
    assert evening.state.uno_due is None
    assert "uno" not in f"{evening.state.allows} {evening.state.coaching}".lower()
    assert evening.send("settings", teaching=True).uno_due == "black"
    assert "uno" in [rule.key for rule in evening.state.coaching.rules]
