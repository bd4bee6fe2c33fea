"""Whole games through the noisy camera."""

import pytest

from tests.referee.judge.camera import CLEAN, HARSH, TYPICAL
from tests.referee.judge.random_games import total

GAMES = ("uno-chess", "chess")


@pytest.mark.parametrize("game", GAMES)
def test_clean_evidence_is_read_exactly(game):
    score = total(game, [0], CLEAN)
    assert score["turns_right"] == score["turns"]
    assert score["faults_found"] == score["faults"] > 0
    assert score["false_accusations"] == 0


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("noise", "share"), [(TYPICAL, 0.95), (HARSH, 0.9)])
def test_noise_costs_few_turns_and_accuses_nobody(game, noise, share):
    score = total(game, range(2, 4), noise, length=25)
    assert score["turns_right"] >= share * score["turns"]
    assert score["false_accusations"] == 0
