"""A word from another throat."""

from typing import get_args

import numpy as np
import pytest

from datasets.speech.clip import Clip, Kind
from datasets.speech.revoicing import Manner, revoiced
from tests.kibitz.voice.files import UNO, read


@pytest.mark.parametrize("manner", get_args(Manner))
def test_the_seed_alone_decides_the_sound(manner):
    voiceless = np.random.default_rng(0).normal(0, 0.02, 3000).astype("f4")
    clip = Clip.alone(np.concatenate([voiceless, read(UNO)]), "fixture", Kind.CALL, "uno")
    first, again, other = (
        revoiced(clip, manner, np.random.default_rng(seed)).samples for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
