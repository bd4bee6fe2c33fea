"""The acted English of two adventure games, read from their archives."""

from __future__ import annotations

import struct
import subprocess
import tempfile
from collections.abc import Container, Iterator
from pathlib import Path

import numpy as np

from datasets.speech.clip import Clip, Kind, read_sound, resampled
from kibitz.voice.sound import SAMPLE_RATE

_SKY_SPEECH, _SKY_HEADER, _SKY_RATE = range(50_000, 60_000), 22, 11_025
_COUNTED_IN_SIXTEENS = 1 << 23


def queen_lines(path: Path, sixteenths: Container[int]) -> Iterator[Clip]:
    """Of Flight of the Amazon Queen: these of every sixteen."""
    archive = path.read_bytes()
    (count,) = struct.unpack_from(">H", archive, 13)
    entries = struct.iter_unpack(">12sxII", archive[15 : 15 + 21 * count])
    lines = [entry for entry in entries if entry[0][8:11] == b".SB"]
    with tempfile.TemporaryDirectory() as folder:
        mp3 = Path(folder, "line.mp3")
        for number, (name, start, size) in enumerate(lines):
            if number % 16 in sixteenths:
                mp3.write_bytes(archive[start : start + size])
                yield Clip.alone(read_sound(mp3), "queen", Kind.TALK, name[:8].decode())


def sky_lines(path: Path) -> Iterator[Clip]:
    """Of Beneath a Steel Sky, whose actors are British."""
    with tempfile.TemporaryDirectory() as folder:
        packed, unpacked = Path(folder, "packed"), Path(folder, "unpacked")
        for number, file in _sky_files(path):
            if number not in _SKY_SPEECH or not file.startswith(b"RNC"):
                continue
            packed.write_bytes(file)
            subprocess.run(["ancient", "decompress", packed, unpacked], check=True)
            sound = np.fromfile(unpacked, "u1").astype("f4") / 128 - 1
            # Some films are numbered among the lines, and their bytes do not swing about zero.
            if len(sound) > 3000 and max(abs(sound.mean()), abs(np.median(sound))) < 0.05:
                samples = resampled(sound, SAMPLE_RATE / _SKY_RATE)
                yield Clip.alone(samples, "sky", Kind.TALK, str(number))


def _sky_files(path: Path) -> Iterator[tuple[int, bytes]]:
    index, archive = path.with_suffix(".dnr").read_bytes(), path.read_bytes()
    (count,) = struct.unpack_from("<I", index)
    for number, *fields in struct.iter_unpack("<H3s3s", index[4 : 4 + 8 * count]):
        start, size = (int.from_bytes(field, "little") for field in fields)
        if start >= _COUNTED_IN_SIXTEENS:
            start = 16 * (start - _COUNTED_IN_SIXTEENS)
        yield number, archive[start + _SKY_HEADER : start + size % (1 << 22)]
