"""What lies between a mouth and the spotter: the room, the table's noises and the microphone."""

from __future__ import annotations

import io
from collections.abc import Sequence

import av
import numpy as np
from scipy.signal import fftconvolve  # type: ignore[import-untyped]

from datasets.painting import Random, log_uniform, pick
from datasets.speech.clip import Clip, Sound, loudness, resampled
from kibitz.voice.sound import SAMPLE_RATE


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def echoed(samples: Sound, rng: Random) -> Sound:
    return np.asarray(fftconvolve(samples, echo(rng))[: len(samples)], "f4")


def echo(rng: Random) -> Sound:
    """A room that rings for 0.15 to 0.7 s, with the mouth near the microphone or far from it."""
    ringing = rng.uniform(0.15, 0.7)
    times = np.arange(round(0.6 * ringing * SAMPLE_RATE)) / SAMPLE_RATE
    response = rng.standard_normal(len(times)) * 10 ** (-3 * times / ringing) * (times > 0.003)
    response *= gain(-rng.uniform(-2, 15)) / np.linalg.norm(response)
    response[0] = 1
    return np.asarray(response / np.linalg.norm(response), "f4")


def coloured(samples: Sound, rng: Random, spread_db: float) -> Sound:
    response = microphone(len(samples), rng, spread_db)
    return np.asarray(np.fft.irfft(np.fft.rfft(samples) * response, len(samples)), "f4")


def microphone(length: int, rng: Random, spread_db: float = 4) -> Sound:
    """Its uneven gain at each pitch. Some lose the bass, and some all above 4 kHz."""
    pitches = np.fft.rfftfreq(length, 1 / SAMPLE_RATE) + 1
    curve = np.interp(pitches, np.geomspace(100, 8000, 8), rng.normal(0, spread_db, 8))
    response = 10 ** (curve / 20) / np.hypot(1, (log_uniform(rng, 30, 350) / pitches) ** 2)
    if rng.random() < 0.3:
        response /= np.hypot(1, (pitches / rng.uniform(3200, 7000)) ** rng.uniform(6, 30))
    return np.asarray(response, "f4")


def hiss(length: int, rng: Random) -> Sound:
    """From white to a fan's rumble, at unit loudness."""
    pitches = np.fft.rfftfreq(length, 1 / SAMPLE_RATE) + 60
    spectrum = np.fft.rfft(rng.standard_normal(length, "f4")) / pitches ** rng.uniform(0, 1)
    return _unit(np.fft.irfft(spectrum, length).astype("f4"))


def clatter(length: int, rng: Random) -> Sound:
    """Pieces knocked down, cups clinking and cards sliding, at unit loudness."""
    noise, times = np.zeros(length, "f4"), np.arange(4000, dtype="f4") / SAMPLE_RATE
    for _ in range(1 + rng.poisson(2 * length / SAMPLE_RATE)):
        rustle = rng.standard_normal(len(times), "f4")
        if rng.random() < 0.3:
            event = 0.3 * rustle * np.hanning(len(times)).astype("f4")
        else:
            pitches = np.exp(rng.uniform(np.log(150), np.log(5000), (3, 1))).astype("f4")
            ring = np.sin(2 * np.pi * pitches * times).sum(axis=0)
            event = ring * np.exp(-times / log_uniform(rng, 0.004, 0.06))
            event += rustle * np.exp(-times / 0.004)
        lay(noise, event * gain(rng.uniform(-12, 0)), int(rng.integers(length - 400)))
    return _unit(noise)


def babble(length: int, talk: Sequence[Clip], rng: Random) -> Sound:
    """One to four other people talking, at unit loudness."""
    noise = np.zeros(length, "f4")
    for _ in range(rng.integers(1, 5)):
        position = -int(rng.integers(SAMPLE_RATE))
        while position < length:
            line = pick(rng, talk).samples
            lay(noise, _unit(line), position)
            position += len(line)
    return _unit(noise)


def table_noise(length: int, talk: Sequence[Clip], rng: Random) -> Sound:
    """Babble, clatter and hiss in any proportion, at unit loudness."""
    parts = babble(length, talk, rng), clatter(length, rng), hiss(length, rng)
    return _unit(np.sum([part * gain(rng.uniform(-15, 0)) for part in parts], axis=0))


def encoded(samples: Sound, codec: str, form: str, bit_rate: int) -> bytes:
    file, level = io.BytesIO(), 0.8 * samples / np.abs(samples).max()
    with av.open(file, "w", form) as container:
        stream = container.add_stream(codec, SAMPLE_RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = bit_rate
        frame = av.AudioFrame.from_ndarray(level[None].astype("f4"), "flt", "mono")
        frame.sample_rate, frame.pts = SAMPLE_RATE, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def through_a_codec(samples: Sound, rng: Random) -> Sound:
    codec, form = pick(rng, (("libopus", "ogg"), ("mp3", "mp3")))
    file = io.BytesIO(encoded(samples, codec, form, pick(rng, (8000, 16000, 24000))))
    with av.open(file, "r", form) as container:
        frames = list(container.decode(audio=0))
    decoded = np.concatenate([frame.to_ndarray()[0] for frame in frames], dtype="f4")
    return resampled(decoded, SAMPLE_RATE / frames[0].sample_rate)


def lay(track: Sound, sound: Sound, position: int) -> None:
    """Add as much of the sound as falls on the track."""
    first, last = max(position, 0), min(position + len(sound), len(track))
    if first < last:
        track[first:last] += sound[first - position : last - position]


def _unit(samples: Sound) -> Sound:
    return np.asarray(samples / loudness(samples), "f4")
