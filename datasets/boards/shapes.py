"""Chess pieces as meshes: two scanned sets, and any number turned on a virtual lathe.

The unit is a square's width, z is up, and a piece stands on the origin.
"""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
import trimesh

from datasets.painting import Random, pick
from datasets.shared import data_folder
from vision.geometry import Array

Mesh = Any
KINDS = "pnbrqk"
SCANNED_SETS = ("meshes-chessmata", "meshes-clarkerubber")
_NAMES = ("pawn", "knight", "bishop", "rook", "queen", "king")
_HEIGHTS = (0.52, 0.66, 0.75, 0.6, 0.87, 1.0)
_BASES = (0.76, 0.88, 0.87, 0.88, 0.96, 1.0)
_HORSE = np.array(
    [
        (-0.6, 0),
        (-0.78, 0.3),
        (-0.7, 0.62),
        (-0.4, 0.86),
        (-0.05, 0.95),
        (0.02, 1.05),
        (0.2, 0.9),
        (0.55, 0.76),
        (1.0, 0.58),
        (0.9, 0.42),
        (0.5, 0.47),
        (0.15, 0.5),
        (0.5, 0.25),
        (0.62, 0),
    ]
)


def scanned_set(name: str, faces: int = 1300) -> dict[str, Mesh]:
    folder = data_folder() / "rendering" / name
    meshes = {}
    for kind, title, height, base in zip(KINDS, _NAMES, _HEIGHTS, _BASES, strict=True):
        loaded = trimesh.load(next(folder.glob(f"{title}.*")), force="mesh")
        points = np.asarray(loaded.vertices)[:, [2, 0, 1]]
        points -= points.min(axis=0)
        foot = points[points[:, 2] < 0.1 * points[:, 2].max(), :2]
        points[:, :2] -= (foot.min(axis=0) + foot.max(axis=0)) / 2
        points[:, :2] *= 0.74 * base / np.ptp(foot, axis=0).max()
        points[:, 2] *= 1.65 * height / points[:, 2].max()
        meshes[kind] = simplified(trimesh.Trimesh(points, loaded.faces), faces)
    return meshes


def simplified(mesh: Mesh, faces: int) -> Mesh:
    return mesh.simplify_quadric_decimation(face_count=faces) if len(mesh.faces) > faces else mesh


def turned_set(rng: Random) -> dict[str, Mesh]:
    king_height, king_base = rng.uniform(1.35, 1.85), rng.uniform(0.33, 0.4)
    waist, foot, head = rng.uniform(0.24, 0.48), rng.uniform(0.1, 0.2), rng.uniform(0.85, 1.15)
    meshes = {}
    for kind, height, base in zip(KINDS, _HEIGHTS, _BASES, strict=True):
        mesh = trimesh.util.concatenate(_parts(rng, kind, waist, foot, head))
        scale = np.array([king_base * base] * 2 + [king_height * height * rng.uniform(0.93, 1.07)])
        meshes[kind] = trimesh.Trimesh(mesh.vertices * scale, mesh.faces)
    return meshes


def recarved_set(rng: Random, models: list[dict[str, Mesh]]) -> dict[str, Mesh]:
    """A new set: each piece is taken from one of the models, and given other proportions."""
    usual, family = pick(rng, models), rng.normal(0, (0.05, 0.12, 0.16, 0.13, 0.1, 0.1))
    knots, meshes = np.linspace(0, 1, len(family)), {}
    for kind in KINDS:
        mesh = (usual if rng.random() < 0.65 else pick(rng, models))[kind]
        points = np.array(mesh.vertices)
        height = points[:, 2].max()
        level, girth = points[:, 2] / height, family + rng.normal(0, 0.04, len(family))
        points[:, :2] *= np.exp(np.interp(level, knots, girth))[:, None]
        spans = np.exp(rng.normal(0, 0.17, len(knots) - 1))
        levels = np.r_[0, spans.cumsum()] / spans.sum()
        points[:, 2] = np.interp(level, knots, levels) * height * rng.uniform(0.94, 1.06)
        meshes[kind] = trimesh.Trimesh(points, mesh.faces)
    return meshes


def _parts(rng: Random, kind: str, waist: float, foot: float, head: float) -> list[Mesh]:
    """A piece of radius 1 and height 1."""
    base = [(1, 0), (1, foot * 0.4), (0.88, foot * 0.55), (0.92, foot * 0.8), (0.62, foot * 1.25)]

    def stem(top: float) -> list[tuple[float, float]]:
        collar = [(0.66 * head, top - 0.03), (0.64 * head, top - 0.01), (waist, top + 0.02)]
        return [*base, (waist * 1.25, (foot + top) / 2), (waist, top - 0.07), *collar]

    def bulb(radius: float, low: float, high: float) -> list[tuple[float, float]]:
        angles = np.linspace(0.6, np.pi - 0.25, 6)
        return [
            (radius * head * np.sin(a), low + (high - low) * (1 - np.cos(a)) / 2) for a in angles
        ]

    if kind == "p":
        return [_lathe([*stem(0.62), *bulb(0.55, 0.62, 1)])]
    if kind == "n":
        return [_lathe([*base, (0.7, foot * 1.5)]), _horse(rng, foot * 1.4)]
    if kind == "b":
        return [_lathe([*stem(0.58), *bulb(0.52, 0.6, 0.93), *bulb(0.17, 0.92, 1)])]
    if kind == "r":
        rim = 0.76 * head
        tower = [*base, (waist + 0.22, 0.45), (waist + 0.16, 0.68), (rim, 0.76), (rim, 0.92)]
        merlons = _crown(int(rng.integers(4, 7)), rim * 0.85, (0.26, 0.42, 0.12), 0.95)
        return [_lathe([*tower, (rim * 0.7, 0.92), (rim * 0.68, 0.82)]), *merlons]
    rim = 0.62 * head
    if kind == "q":
        cup = [*stem(0.66), (waist + 0.06, 0.78), (rim, 0.89), (rim * 0.7, 0.88), (0.25, 0.93)]
        points = _crown(int(rng.integers(6, 11)), rim, (0.15, 0.16, 0.05), 0.9)
        return [_lathe([*cup, *bulb(0.17, 0.93, 1)]), *points]
    cup = [*stem(0.62), (waist + 0.05, 0.72), (rim * 0.95, 0.83), (0.4, 0.86), (0.14, 0.88)]
    cross = [_block((0.16, 0.2, 0.14), (0, 0, 0.93)), _block((0.16, 0.6, 0.045), (0, 0, 0.945))]
    return [_lathe(cup), *(cross if rng.random() < 0.8 else [_lathe(bulb(0.22, 0.87, 1))])]


def _lathe(profile: list[tuple[float, float]]) -> Mesh:
    closed = [(0, profile[0][1]), *profile, (0, profile[-1][1])]
    return trimesh.creation.revolve(np.array(closed), sections=16)


def _block(size: tuple[float, float, float], centre: tuple[float, float, float]) -> Mesh:
    return trimesh.creation.box(size).apply_translation(centre)


def _crown(
    count: int, radius: float, size: tuple[float, float, float], height: float
) -> list[Mesh]:
    turns = (
        trimesh.transformations.rotation_matrix(2 * np.pi * i / count, (0, 0, 1))
        for i in range(count)
    )
    return [_block(size, (radius, 0, height)).apply_transform(turn) for turn in turns]


def _horse(rng: Random, bottom: float) -> Mesh:
    """The head's outline, stacked as slices that are rounder where the neck is wide."""
    outline = _HORSE + rng.normal(0, 1, _HORSE.shape) * (0.05, 0.02)
    mask = np.zeros((105, 240), np.uint8)
    cv2.fillPoly(mask, [((outline + (1.2, 0)) * 100).astype("i4")], (1,))
    thickness = rng.uniform(0.3, 0.46)
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    rings: list[Array] = []
    for row in range(3, 100, 8):
        inside = np.flatnonzero(mask[row]) / 100 - 1.2
        if not len(inside):
            continue
        middle, half = (inside[0] + inside[-1]) / 2, (inside[-1] - inside[0]) / 2
        across = thickness * (1.15 - 0.55 * row / 100) * np.sin(angles)
        level = np.full(12, bottom + (1 - bottom) * (row - 3) / 96)
        rings.append(np.column_stack([middle + half * np.cos(angles), across, level]))
    rings.append(np.tile(rings[-1].mean(axis=0), (12, 1)))
    here = np.arange((len(rings) - 1) * 12)
    beside = here - here % 12 + (here + 1) % 12
    faces = np.vstack(
        [
            np.column_stack([here, beside, beside + 12]),
            np.column_stack([here, beside + 12, here + 12]),
        ]
    )
    return trimesh.Trimesh(np.vstack(rings), faces)
