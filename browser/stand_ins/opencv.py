"""The few things that the photograph reader asks of OpenCV, under OpenCV's names, in NumPy."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Size = tuple[int, int]
BORDER_CONSTANT = BORDER_REPLICATE = INTER_AREA = IMWRITE_JPEG_QUALITY = 0
"""Each function here has only the one way of working that the reader uses."""


def resize(picture: Array, size: Size, interpolation: int) -> Array:
    """Smaller, with each new pixel the average of the area that it covers."""
    if size == picture.shape[1::-1]:
        return picture
    shorter = _averaged(picture, size[1])
    narrower = _averaged(np.ascontiguousarray(shorter.swapaxes(0, 1)), size[0])
    return (narrower + 0.5).astype(np.uint8).swapaxes(0, 1).copy()


def _averaged(rows: Array, count: int) -> Array:
    step = len(rows) / count
    starts = np.arange(count) * step
    total = np.zeros((count, *rows.shape[1:]), np.float32)
    for offset in range(int(np.ceil(step)) + 1):
        at = starts.astype(int) + offset
        share = (np.minimum(at + 1, starts + step) - np.maximum(at, starts)).clip(0) / step
        total += rows[at.clip(0, len(rows) - 1)] * share.astype(np.float32)[:, None, None]
    return total


def copyMakeBorder(
    picture: Array, top: int, bottom: int, left: int, right: int, _border: int, value: tuple[int, ...]
) -> Array:
    return np.pad(picture, ((top, bottom), (left, right), (0, 0)), constant_values=value[0])


def Sobel(picture: Array, _depth: int, across: int, down: int) -> Array:
    if down:
        return Sobel(picture.T, _depth, down, across).T
    padded = np.pad(picture, 1, "reflect")
    slopes = padded[:, 2:] - padded[:, :-2]
    return np.asarray(slopes[:-2] + 2 * slopes[1:-1] + slopes[2:])


def getPerspectiveTransform(corners: Array, places: Array) -> Array:
    equations = []
    for (x, y), (u, v) in zip(corners.tolist(), places.tolist(), strict=True):
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return np.append(np.linalg.solve(equations, places.ravel().astype(float)), 1).reshape(3, 3)


def perspectiveTransform(points: Array, warp: Array) -> Array:
    moved = points @ warp[:, :2].T + warp[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:], np.float32)


def warpPerspective(picture: Array, warp: Array, size: Size, borderMode: int) -> Array:
    """Each pixel is blended from the four nearest, and the picture's edge is carried outwards."""
    height, width = picture.shape[:2]
    across, down = np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]
    x, y, w = (a * across + (b * down + c) for a, b, c in np.linalg.inv(warp).astype(np.float32))
    x, y = (x / w).clip(0, width - 1.001), (y / w).clip(0, height - 1.001)
    left, top = x.astype(np.int32), y.astype(np.int32)
    pixels, first = picture.reshape(-1, 3), top * width + left
    a, b, c, d = (pixels.take(first + at, 0).astype(np.float32) for at in (0, 1, width, width + 1))
    right, lower = ((place - np.floor(place))[..., None] for place in (x, y))
    upper = a + (b - a) * right
    return np.asarray(upper + (c + (d - c) * right - upper) * lower + 0.5, np.uint8)


def contourArea(outline: Array) -> float:
    return abs(_signed_area(outline.tolist()))


def intersectConvexConvex(first: Array, second: Array) -> tuple[float, None]:
    """The area that they share. What is left of the first is cut by each side of the second."""
    inside, corners = first.tolist(), second.tolist()
    corners = corners if _signed_area(corners) > 0 else corners[::-1]
    for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True):
        points = [(x, y, (bx - ax) * (y - ay) - (by - ay) * (x - ax)) for x, y in inside]
        inside = []
        for (px, py, p), (qx, qy, q) in zip(points, points[1:] + points[:1], strict=True):
            inside += [(px, py)] if p >= 0 else []
            inside += [(px + (qx - px) * p / (p - q), py + (qy - py) * p / (p - q))] if p * q < 0 else []
    return abs(_signed_area(inside)), None


def _signed_area(points: list[Any]) -> float:
    return float(
        sum(x * v - y * u for (x, y), (u, v) in zip(points, points[1:] + points[:1], strict=True)) / 2
    )


def imencode(_kind: str, picture: Array, options: tuple[int, int]) -> tuple[bool, Array]:
    from edition import device  # here, so that the rest can be checked against OpenCV itself

    rgba = np.dstack([picture[..., ::-1], np.full(picture.shape[:2], 255, np.uint8)])
    jpeg = device.ask(f"jobs/jpeg?width={picture.shape[1]}&quality={options[1]}", rgba.tobytes())
    return True, np.frombuffer(jpeg, np.uint8)
