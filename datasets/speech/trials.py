"""Words said at a noisy table by voices that the spotter has not trained on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from datasets.painting import Random
from datasets.speech import english, recordings, room, voices
from datasets.speech.clip import Clip, Kind, loudness
from datasets.speech.revoicing import Manner, revoiced
from kibitz.voice.sound import SAMPLE_RATE

NOISE_DB = (10, 20)
"""How far the table's noise lies below the word."""
MANNERS: tuple[Manner, ...] = ("shouted", "quick")
_BEFORE, _AFTER = 0.6, 0.8


def at_a_table(clip: Clip, talk: Sequence[Clip], rng: Random) -> Clip:
    """In an echoing room with babble, clatter and hiss, through an uneven microphone."""
    shift = _BEFORE - clip.start
    track = np.zeros(round((shift + clip.end + _AFTER) * SAMPLE_RATE), "f4")
    room.lay(track, clip.samples / loudness(clip.word), round(shift * SAMPLE_RATE))
    noise = room.table_noise(len(track), talk, rng) * room.gain(-rng.uniform(*NOISE_DB))
    track = room.coloured(room.echoed(track, rng) + noise, rng, spread_db=3)
    track *= room.gain(-rng.uniform(3, 30)) / np.abs(track).max()
    return replace(clip, samples=track, start=_BEFORE, end=shift + clip.end)


def in_every_manner(calls: list[Clip], rng: Random) -> list[Clip]:
    alone = [clip for clip in calls if not clip.in_sentence]
    return calls + [revoiced(clip, manner, rng) for clip in alone for manner in MANNERS]


def development_clips() -> dict[str, list[Clip]]:
    """By group. The network and its threshold are chosen on these."""
    rng, talk = np.random.default_rng(5), recordings.talk("development")
    real = recordings.counting("development") + recordings.words("development")
    made = voices.kokoro_clips("development") + voices.program_clips("development")
    diphones, blurred = voices.diphone_clips("development"), voices.statistical_clips("development")
    take = voices.take_of_the_test_voices(0)

    def of(kind: Kind, clips: list[Clip]) -> list[Clip]:
        return [clip for clip in clips if clip.kind is kind]

    others = of(Kind.NEAR_MISS, real) + recordings.short_prompts()
    others += [revoiced(clip, manner, rng) for clip in others for manner in ("plain", *MANNERS)]
    long_words = recordings.long_words()
    acted = english.lines("development")
    joined = list(english.spliced_words(acted, 200, np.random.default_rng(6)))
    noisy = {
        "real calls in noise": in_every_manner(of(Kind.CALL, real), rng),
        "synthetic calls": in_every_manner(of(Kind.CALL, made), rng),
        "near misses": of(Kind.NEAR_MISS, made),
        "you know": of(Kind.YOU_KNOW, made),
        "calls joined from actors' words": of(Kind.CALL, joined),
        "near misses joined from them": of(Kind.NEAR_MISS, joined),
        "actors' you know": list(english.you_knows(acted)),
        "calls by MBROLA": in_every_manner(of(Kind.CALL, diphones), rng),
        "calls by Pico and RHVoice": in_every_manner(of(Kind.CALL, blurred), rng),
        "near misses by those three": of(Kind.NEAR_MISS, diphones + blurred),
        "you know by those three": of(Kind.YOU_KNOW, diphones + blurred),
        "calls in the test voices' first take": in_every_manner(of(Kind.CALL, take) * 3, rng),
        "long words in noise": long_words,
    }
    return {
        "real calls": in_every_manner(of(Kind.CALL, real), rng),
        "other real words": others,
        "long words": long_words,
    } | {name: [at_a_table(clip, talk, rng) for clip in clips] for name, clips in noisy.items()}
