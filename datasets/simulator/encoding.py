"""Writes frames as H.264, which OpenCV's own build cannot. Needs ffmpeg."""

from __future__ import annotations

import subprocess
from collections.abc import Iterable
from pathlib import Path

from vision.geometry import Image


def write_video(
    frames: Iterable[Image], size: tuple[int, int], rate: int, path: Path, preset: str = "medium"
) -> None:
    source = f"-f rawvideo -pix_fmt bgr24 -s {size[0]}x{size[1]} -r {rate} -i -"
    command = f"ffmpeg -y -loglevel error {source} -c:v libx264 -preset {preset} -crf 22"
    with subprocess.Popen(
        [*command.split(), "-pix_fmt", "yuv420p", str(path)], stdin=subprocess.PIPE
    ) as encoder:
        assert encoder.stdin is not None
        for frame in frames:
            encoder.stdin.write(frame.tobytes())
    if encoder.returncode:
        raise RuntimeError(f"ffmpeg could not write {path}.")
