"""Everything that the spotter trains on, and the windows of sound that are dealt from it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from datasets.cache import cached
from datasets.painting import Random, log_uniform, pick
from datasets.shared import REPOSITORY
from datasets.speech import english, recordings, room, voices
from datasets.speech.accents import fronted
from datasets.speech.clip import Clip, Kind, Sound, loudness, read_sound
from datasets.speech.revoicing import Manner, revoiced
from datasets.speech.splices import spliced_words
from datasets.speech.surroundings import LEAD_IN, TRACK, Surroundings
from datasets.speech.tones import jingle
from kibitz.voice.sound import SAMPLE_RATE
from kibitz.voice.spectrogram import WINDOW_SECONDS

REACH = 0.18
"""A window answers for the calls within so many seconds of its middle."""

_MANNERS: tuple[Manner, ...] = ("plain", "plain", "shouted", "shouted", "quick", "drawn out")


@dataclass(frozen=True)
class Corpus:
    pools: list[tuple[float, list[Clip]]]
    """Each with its weight among the windows."""
    talk: list[Clip]
    surroundings: Surroundings

    @classmethod
    def gather(cls) -> Corpus:
        talk, words = recordings.talk("training"), recordings.words("training")
        splices = cached("speech-splices", lambda: list(spliced_words(np.random.default_rng(0))))
        counting = recordings.counting("training")
        calls = [clip for clip in counting if clip.kind is Kind.CALL]
        acted, rng = english.lines("training"), np.random.default_rng(0)
        joined = cached("speech-english", lambda: list(english.spliced_words(acted, 2000, rng)))
        pools = [
            (0.15, _with_variants("english", joined, 1, fronting=0)),
            (0.03, _with_variants("you-know", list(english.you_knows(acted)), 4, fronting=0)),
            (0.03, [line for line, _ in acted]),
            (0.36, _with_variants("kokoro", voices.kokoro_clips("training"), 4)),
            (0.18, _with_variants("piper", voices.piper_clips(), 2)),
            (0.13, _with_variants("programs", voices.program_clips("training"), 1)),
            (0.42, _with_variants("diphones", voices.diphone_clips("training"), 1, fronting=0)),
            (0.24, _with_variants("statistical", voices.statistical_clips("training"), 3)),
            (0.12, _with_variants("splices", splices, 1)),
            (0.04, _with_variants("counting", counting + calls * 10, 2)),
            (0.10, _with_variants("read", voices.diphone_words(), 1, fronting=0)),
            (0.02, [jingle(rng) for _ in range(1500)]),
            (0.28, _with_variants("words", words, 2, fronting=0.1)),
            (0.2, talk),
        ]
        return cls(pools, talk, Surroundings(talk, recordings.music(), 1500))

    @classmethod
    def miniature(cls) -> Corpus:
        """The tests' two clips, for a trial of the recipe that needs no synthesizer."""
        folder = REPOSITORY / "tests" / "fixtures"
        call, other = (
            Clip.alone(read_sound(folder / f"{name}.wav"), "fixture", kind, name)
            for name, kind in (("uno", Kind.CALL), ("you-know", Kind.YOU_KNOW))
        )
        surroundings = Surroundings([other], [np.tile(other.samples, 4)], 1)
        return cls([(1, [call, other])], [other], surroundings)

    def only(self, weights: dict[Kind, float]) -> Corpus:
        """These kinds of clip, each so many times as often as it is dealt now."""
        pools = [
            (share * weight * len(own) / len(clips), own)
            for share, clips in self.pools
            for kind, weight in weights.items()
            if (own := [clip for clip in clips if clip.kind is kind])
        ]
        return replace(self, pools=pools)

    def window(self, rng: Random) -> tuple[Sound, Kind, float]:
        """A window, what is said at its middle, and just when."""
        shares = np.array([share for share, _ in self.pools])
        clip = pick(rng, self.pools[rng.choice(len(shares), p=shares / shares.sum())][1])
        if clip.kind is Kind.TALK:
            clip = _excerpt(clip, rng)
        clip = _played_faster(clip, log_uniform(rng, 0.9, 1.12))
        if not clip.in_sentence and clip.kind is not Kind.TALK and rng.random() < 0.35:
            clip = _trailing_off(clip, rng)
        is_call = clip.kind in (Kind.CALL, Kind.YOO_NO)
        # A near miss cut short by the window's edge must not pass for a call either.
        reach = REACH if is_call or rng.random() < 0.85 else 0.55
        time = WINDOW_SECONDS / 2 + rng.uniform(-reach, reach)
        middle = rng.uniform(clip.start, clip.end) if clip.kind is Kind.TALK else clip.middle
        position = LEAD_IN + round((time - middle) * SAMPLE_RATE)
        track = np.zeros(TRACK, "f4")
        room.lay(track, clip.samples / loudness(clip.word), position)
        if not clip.in_sentence and clip.kind is not Kind.TALK:
            self._add_neighbours(track, clip, position, rng)
        track = self.surroundings.heard(track, rng)
        # Recordings begin and end, and some microphones give pure silence between words.
        if rng.random() < 0.25:
            track[: max(0, position + round((clip.start - rng.uniform(0, 0.3)) * SAMPLE_RATE))] = 0
            track[max(0, position + round((clip.end + rng.uniform(0, 0.4)) * SAMPLE_RATE)) :] = 0
        return track[LEAD_IN:], clip.kind, time

    def _add_neighbours(self, track: Sound, clip: Clip, position: int, rng: Random) -> None:
        for is_before in (True, False):
            if rng.random() < 0.17:
                other, pause = pick(rng, self.talk).word, log_uniform(rng, 0.03, 0.3)
                pause -= 0 if is_before else 0.08  # Talk runs straight on from a word.
                edge = round((clip.start - pause if is_before else clip.end + pause) * SAMPLE_RATE)
                level = room.gain(rng.uniform(-8, 3)) / loudness(other)
                room.lay(track, other * level, position + edge - is_before * len(other))


def _with_variants(name: str, clips: list[Clip], each: int, fronting: float = 0.25) -> list[Clip]:
    """`fronting` is the share that get British vowels, for voices that have none."""
    make = partial(_variants, clips, each, fronting)
    return clips + cached(f"speech-variants-{name}-{len(clips)}", make)


def _variants(clips: list[Clip], each: int, fronting: float) -> list[Clip]:
    rng, variants = np.random.default_rng(0), []
    for clip in clips * each:
        if clip.kind is Kind.TALK or not 0.1 < clip.end - clip.start < 1.5:
            continue
        # A new tune would wipe out the stress that tells these two apart.
        keeps_tune = clip.kind in (Kind.YOO_NO, Kind.YOU_KNOW)
        said = fronted(clip, rng) if rng.random() < fronting else clip
        variant = revoiced(said, pick(rng, _MANNERS), rng, keeps_tune)
        if rng.random() < 0.2:
            variant = replace(variant, samples=room.through_a_codec(variant.samples, rng))
        variants.append(variant)
    return variants


def _excerpt(talk: Clip, rng: Random) -> Clip:
    """Three seconds at most, since the rest would be worked on for nothing."""
    first = int(rng.integers(max(1, len(talk.samples) - 2 * TRACK)))
    return Clip.alone(talk.samples[first : first + 2 * TRACK], talk.voice, talk.kind, talk.text)


def _played_faster(clip: Clip, speed: float) -> Clip:
    places = np.arange(len(clip.samples))
    samples = np.interp(np.arange(0, len(places), speed), places, clip.samples).astype("f4")
    return replace(clip, samples=samples, start=clip.start / speed, end=clip.end / speed)


def _trailing_off(clip: Clip, rng: Random) -> Clip:
    """People let the last vowel die away, where a synthesizer holds it."""
    length = clip.end - clip.start
    fade = clip.start + length * rng.uniform(0.6, 0.8)
    end = min(clip.end, fade + rng.uniform(0.08, 0.2))
    decibels = (-rng.uniform(0, 8), 0, -rng.uniform(0, 8), -rng.uniform(15, 35))
    times = np.arange(len(clip.samples)) / SAMPLE_RATE
    curve = np.interp(times, (clip.start, clip.start + 0.3 * length, fade, end), decibels)
    return replace(clip, samples=(clip.samples * 10 ** (curve / 20)).astype("f4"), end=end)
