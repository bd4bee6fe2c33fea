"""A simulated webcam: where it stands, and what it does to the picture."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from datasets.camera import lit, recorded
from datasets.painting import Random, pick
from vision.geometry import Array, Image, project

_DISTANCE = 19


@dataclass(frozen=True)
class Webcam:
    """Angles are in degrees. It zooms to fit `subject`, a few points on the table."""

    subject: Array
    size: tuple[int, int] = (960, 540)
    elevation: float = 62
    bearing: float = 0
    roll: float = 0
    barrel: float = 0
    flicker: float = 0
    noise: float = 2
    lamp: int | None = None
    """Seeds the light's colour, glare and shadows, and the blur. None is a clean view."""
    slip: tuple[float, float] = (0, 0)

    @classmethod
    def invented(cls, rng: Random, subject: Array) -> Webcam:
        return cls(
            subject,
            size=pick(rng, ((854, 480), (1280, 720), (1280, 720), (1280, 720), (1920, 1080))),
            elevation=90 - 65 * rng.random() ** 1.3,
            bearing=rng.normal(0, 12) if rng.random() < 0.7 else rng.uniform(-45, 45),
            roll=rng.normal(0, 2) + 180 * (rng.random() < 0.1),
            barrel=0.05 * rng.random() ** 2,
            flicker=0.04 * rng.random() ** 3,
            noise=rng.uniform(1, 5),
            lamp=int(rng.integers(2**31)),
        )

    def knocked(self, rng: Random) -> Webcam:
        across, down = np.clip(rng.normal(0, 0.02, 2), -0.04, 0.04)
        return replace(self, roll=self.roll + rng.normal(0, 1.5), slip=(across, down))

    @cached_property
    def eye(self) -> Array:
        up, around = np.radians([self.elevation, self.bearing])
        towards = np.array([np.cos(up) * np.sin(around), np.cos(up) * np.cos(around), np.sin(up)])
        return np.asarray(np.append(self.subject.mean(axis=0), 0) + _DISTANCE * towards)

    @cached_property
    def homography(self) -> Array:
        """From the table's plane to the frame."""
        forward = (np.append(self.subject.mean(axis=0), 0) - self.eye) / _DISTANCE
        around = np.radians(self.bearing)
        right = np.array([np.cos(around), -np.sin(around), 0])
        axes = np.array([right, np.cross(right, forward), forward])
        view = np.column_stack([axes[:, 0], axes[:, 1], -axes @ self.eye])
        seen, size = project(view, self.subject), np.array(self.size)
        zoom = 0.8 * (size / np.ptp(seen, axis=0)).min()
        middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
        lens = cv2.getRotationMatrix2D(middle.tolist(), self.roll, zoom)
        lens[:, 2] = lens[:, 2] + size * (0.5 + np.array(self.slip)) - middle
        return np.asarray(np.vstack([lens, (0, 0, 1)]) @ view)

    def recording(self, image: Image) -> Image:
        """What the lens, the lamp and the sensor make of a perfect picture."""
        if self.barrel:
            image = cv2.remap(
                image, *self._distortion, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
            )
        if self.lamp is None:
            return image
        rng = np.random.default_rng(self.lamp)
        return recorded(rng, lit(rng, image), blur=self.size[1] / 700)

    @cached_property
    def _distortion(self) -> tuple[Array, Array]:
        half = np.array(self.size, "f4")[:, None, None] / 2
        offsets = np.indices(self.size[::-1], "f4")[::-1] - half
        x, y = half + offsets * (1 + self.barrel * np.square(offsets / half[0]).sum(axis=0))
        return x.astype("f4"), y.astype("f4")
