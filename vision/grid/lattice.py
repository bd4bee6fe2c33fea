"""Join crossings into lattices: start from one square and grow outwards."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np

from vision.geometry import Array, homography, project, rectangle
from vision.grid.crossings import Crossings, find_crossings
from vision.grid.shades import sample

BATCH = 600
MOST_BATCHES = 5
NEIGHBOURS = 10
SHORTEST_SIDE = 6.0
MOST_SEEDS = 16
FEWEST_CROSSINGS = 7
TOLERANCE = 0.2
"""How far a crossing may lie from its node, in squares."""
GROWTH_STEPS = 12


def find_lattices(shades: Array) -> Iterator[tuple[Array, Array]]:
    """Each lattice's homography from squares to pixels, and the nodes that have a crossing.

    The homography keeps clockwise outlines clockwise.
    """
    crossings = find_crossings(shades)
    waiting = np.arange(len(crossings.points))
    for _ in range(MOST_BATCHES):
        batch = waiting[:BATCH]
        used: list[int] = []
        for matrix, members, nodes in _lattices(shades, crossings.subset(batch)):
            used.extend(batch[members])
            yield matrix, nodes
        # A bold tablecloth can fill the batch and crowd out a fainter board.
        if len(waiting) <= BATCH or len(used) < BATCH / 3:
            return
        waiting = np.setdiff1d(waiting, used)


def _lattices(shades: Array, crossings: Crossings) -> Iterator[tuple[Array, Array, Array]]:
    if len(crossings.points) < FEWEST_CROSSINGS:
        return
    taken = np.zeros(len(crossings.points), bool)
    tried = 0
    for seed in _squares(crossings, _links(shades, crossings)):
        if taken[seed].sum() > 2:
            continue
        matrix, members, nodes = _grow(crossings, seed)
        if len(members) >= FEWEST_CROSSINGS:
            taken[members] = True
            yield matrix, members, nodes
        tried += 1
        if tried == MOST_SEEDS:
            return


def _links(shades: Array, crossings: Crossings) -> list[list[int]]:
    """For each crossing, those that the side of a square joins it to, nearest first."""
    points = crossings.points
    everyone = np.arange(len(points))
    places = points[:, 0] + 1j * points[:, 1]
    distance = np.abs(places[:, None] - places)
    distance[(crossings.alike(everyone[:, None], everyone) > -0.3)] = np.inf
    distance[distance < SHORTEST_SIDE] = np.inf
    nearest = np.argsort(distance, axis=1)[:, :NEIGHBOURS]
    step = points[nearest] - points[:, None]
    length = np.linalg.norm(step, axis=-1, keepdims=True) + 1e-6
    aside = (step[..., ::-1] * (1, -1) / length * np.clip(length / 10, 2, 4))[:, :, None]
    along = points[:, None, None] + step[:, :, None] * np.linspace(0.15, 0.85, 8)[:, None]
    across = sample(shades, along + aside) - sample(shades, along - aside)
    enough = 0.35 * np.maximum(crossings.contrast[:, None], crossings.contrast[nearest])[..., None]
    agreement = np.abs((np.sign(across) * (np.abs(across) > enough)).mean(axis=-1))
    joined = (agreement > 0.7) & np.isfinite(distance[everyone[:, None], nearest])
    return [row[keep][:5].tolist() for row, keep in zip(nearest, joined, strict=True)]


def _squares(crossings: Crossings, links: list[list[int]]) -> Iterator[Array]:
    """Four crossings round one square, clockwise. A piece may hide one of its sides."""
    places = [complex(x, y) for x, y in crossings.points]
    for first, linked in enumerate(links):
        for second, fourth in combinations(linked, 2):
            one, other = places[second] - places[first], places[fourth] - places[first]
            area = _cross(one, other)
            if abs(area) < 0.35 * abs(one * other):
                continue
            for third in {*links[second], *links[fourth]}:
                miss = places[third] - places[first] - one - other
                if max(abs(_cross(miss, one)), abs(_cross(miss, other))) < 0.25 * abs(area):
                    square = np.array([first, second, third, fourth])
                    yield square if area > 0 else square[::-1]


def _cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def _grow(crossings: Crossings, seed: Array) -> tuple[Array, Array, Array]:
    points = crossings.points
    members, nodes = seed, rectangle(1, 1).astype(float)
    matrix = homography(nodes, points[seed])
    alike = crossings.alike(np.arange(len(points)), seed[0])
    reach = 1
    for _ in range(GROWTH_STEPS):
        position = np.nan_to_num(project(np.linalg.pinv(matrix), points)).clip(-99, 99)
        nearest = position.round()
        error = np.linalg.norm(position - nearest, axis=1)
        parity = 1 - 2 * (nearest.sum(axis=1) % 2)
        fitting = np.flatnonzero((error < TOLERANCE) & (alike * parity > 0.2))
        gaps = [np.abs(nearest[fitting, axis, None] - nodes[:, axis]) for axis in (0, 1)]
        fitting = fitting[np.maximum(*gaps).min(axis=1) <= reach]
        fitting = fitting[np.argsort(error[fitting])]
        fitting = fitting[np.unique(nearest[fitting] @ (1, 1000), return_index=True)[1]]
        if len(fitting) <= len(members):
            # Only when the next ring is hidden is it worth the risk of stepping over it.
            if reach == 2:
                break
            reach = 2
            continue
        fitted, _ = cv2.findHomography(nearest[fitting], points[fitting])
        if fitted is None or not np.isfinite(fitted).all():
            break
        matrix, members, nodes = fitted, fitting, nearest[fitting]
    return matrix, members, nodes
