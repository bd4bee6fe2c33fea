"""Photos, alone or in a folder."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.errors import VisionError
from vision.sources.base import Frame, Image, Source
from vision.sources.quiet import muted_stderr, silence_opencv

PHOTO_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff"})
SECONDS_BETWEEN_PHOTOS = 10.0
_FORMATS = "JPEG, PNG, WebP, BMP or TIFF"


def read_image(path: str | Path) -> Image:
    """Read a photo as upright 8-bit BGR, whatever its channels, depth and EXIF rotation."""
    silence_opencv()
    try:
        # Python reads the bytes because cv2.imread cannot open a non-ASCII path on Windows.
        encoded = np.frombuffer(Path(path).read_bytes(), np.uint8)
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {describe(error)}.") from error
    try:
        with muted_stderr():
            image = cv2.imdecode(encoded, cv2.IMREAD_COLOR)
    except cv2.error:  # An empty file, or one that claims an absurd size.
        image = None
    if image is None:
        raise VisionError(f"Cannot read {path}: it is damaged, or not a {_FORMATS} picture.")
    return np.asarray(image, np.uint8)


def describe(error: OSError) -> str:
    """The system's reason, fit for the middle of a sentence."""
    return (error.strerror or str(error)).lower()


def photos_in(folder: Path) -> list[Path]:
    """The folder's photos in natural order: 2 comes before 10."""
    photos = [
        path
        for path in folder.iterdir()
        # macOS leaves a hidden `._name.jpg` beside each photo on a memory card.
        if path.suffix.lower() in PHOTO_SUFFIXES and path.name[0] != "." and path.is_file()
    ]
    if not photos:
        raise VisionError(f"The folder {folder} holds no {_FORMATS} photos.")
    return sorted(photos, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


class Photos(Source):
    """Photos of a table at rest. An unreadable one is an error: skipping it would lose a turn."""

    def __init__(self, paths: Sequence[Path], name: str) -> None:
        self.name = name
        self.length = len(paths)
        self._paths = paths
        self._closed = threading.Event()

    def frames(self) -> Iterator[Frame]:
        for index, path in enumerate(self._paths):
            if self._closed.is_set():
                return
            yield Frame(read_image(path), index * SECONDS_BETWEEN_PHOTOS, at_rest=True)

    def close(self) -> None:
        self._closed.set()
