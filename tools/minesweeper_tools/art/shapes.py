"""Draws strokes and filled outlines as smooth coverage, from a short path notation.

A path is points such as `0,3 5,3`. A point marked `~` is the control point of a curve between its
neighbours. Paths are separated by `;`, and one that starts with `F` is filled as well as stroked.
Only exactly rounded arithmetic is used, so every machine makes the same art.
"""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Levels = NDArray[np.int64]  # for each pixel, from 0 (bare) to 3 (covered)
Point = tuple[float, float]

_SAMPLES = 6  # along each side of a pixel
_CURVE_STEPS = 8


def circle(x: float, y: float, radius: float) -> str:
    angles = [step * math.tau / 32 for step in range(33)]
    return " ".join(
        f"{x + radius * math.cos(a):.3f},{y + radius * math.sin(a):.3f}" for a in angles
    )


def draw(
    paths: str,
    size: tuple[int, int],
    weight: float,
    scale: Point = (1, 1),
    offset: Point = (0, 0),
) -> Levels:
    """`weight` is the stroke's width in pixels. `offset` is where the point 0,0 lands."""
    width, height = size
    y, x = (np.mgrid[: height * _SAMPLES, : width * _SAMPLES] + 0.5) / _SAMPLES
    covered = np.zeros(x.shape, bool)
    for path in filter(str.strip, paths.split(";")):
        points = [
            (px * scale[0] + offset[0], py * scale[1] + offset[1])
            for px, py in _flatten(path.strip().removeprefix("F"))
        ]
        inside = np.zeros(x.shape, bool)
        for (ax, ay), (bx, by) in pairwise(points):
            dx, dy = bx - ax, by - ay
            along = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1), 0, 1)
            away_x, away_y = x - ax - along * dx, y - ay - along * dy
            covered |= away_x * away_x + away_y * away_y <= weight * weight / 4
            if dy:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * dx / dy)
        if path.strip().startswith("F"):
            covered |= inside
    hits = covered.reshape(height, _SAMPLES, width, _SAMPLES).sum(axis=(1, 3))
    levels: Levels = (hits * 3 + _SAMPLES**2 // 2) // _SAMPLES**2
    return levels


def _flatten(path: str) -> list[Point]:
    points: list[Point] = []
    control = None
    for word in path.split():
        x, y = map(float, word.removeprefix("~").split(","))
        if word.startswith("~"):
            control = (x, y)
            continue
        if control:
            (ax, ay), (cx, cy) = points[-1], control
            for step in range(1, _CURVE_STEPS):
                t = step / _CURVE_STEPS
                a, c, b = (1 - t) * (1 - t), 2 * t * (1 - t), t * t
                points.append((a * ax + c * cx + b * x, a * ay + c * cy + b * y))
            control = None
        points.append((x, y))
    return points if len(points) > 1 else points * 2
