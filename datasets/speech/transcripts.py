"""The words of English lines, and when each letter falls, as wav2vec 2.0 hears them."""

from __future__ import annotations

import os
from functools import cache, partial
from importlib import import_module
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from datasets.cache import cached
from datasets.speech.clip import Clip

_MODEL = "facebook/wav2vec2-base-960h"
_PART, _SECONDS_A_STEP = 200, 0.02


class Word(NamedTuple):
    text: str
    times: tuple[float, ...]
    """Of each letter. They are right to some 40 ms."""


def transcripts(name: str, lines: list[Clip]) -> list[list[Word]]:
    """Made and kept in parts, so that a run can be resumed."""

    def part(first: int) -> list[list[Word]]:
        return [_words(_letters(line)) for line in lines[first : first + _PART]]

    firsts = range(0, len(lines), _PART)
    return [each for n in firsts for each in cached(f"speech-words-{name}-{n}", partial(part, n))]


def _words(steps: list[str]) -> list[Word]:
    """A letter lasts for several steps, and "|" parts the words."""
    letters = [
        (letter, step * _SECONDS_A_STEP)
        for step, letter in enumerate(steps)
        if len(letter) == 1 and (not step or steps[step - 1] != letter)
    ]
    runs = (list(run) for gap, run in groupby(letters, lambda each: each[0] == "|") if not gap)
    return [Word("".join(each for each, _ in run), tuple(at for _, at in run)) for run in runs]


def _letters(line: Clip) -> list[str]:
    torch, (tokenizer, model) = import_module("torch"), _listener()
    sound = torch.from_numpy(line.samples / np.std(line.samples))[None]
    with torch.no_grad():
        steps = model(sound.to(model.dtype)).logits[0].argmax(dim=1)
    return list(tokenizer.convert_ids_to_tokens(steps.tolist()))


@cache
def _listener() -> tuple[Any, Any]:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    transformers, torch = import_module("transformers"), import_module("torch")
    model = transformers.Wav2Vec2ForCTC.from_pretrained(_MODEL).eval()
    fast = torch.cpu._is_avx512_bf16_supported()
    return transformers.AutoTokenizer.from_pretrained(_MODEL), model.bfloat16() if fast else model
