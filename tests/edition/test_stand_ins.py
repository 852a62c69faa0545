"""What takes OpenCV's place in a browser gives OpenCV's own answers."""

import runpy
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.support import needs

ours = SimpleNamespace(**runpy.run_path(str(needs.ROOT / "browser" / "stand_ins" / "opencv.py")))
PICTURE = cv2.GaussianBlur(np.random.default_rng(1).integers(0, 256, (90, 120, 3), np.uint8), (3, 3), 0)
SQUARE = np.array([(0, 0), (60, 0), (60, 60), (0, 60)], np.float32)
TILTED = np.array([(30, -5), (100, 20), (80, 95), (10, 70)], np.float32)


def differ_by(one, other):
    return np.abs(one.astype(float) - other).max()


@pytest.mark.parametrize("size", [(120, 90), (85, 64), (48, 31)])
def test_shrinking(size):
    assert (
        differ_by(*(each.resize(PICTURE, size, interpolation=each.INTER_AREA) for each in (ours, cv2))) <= 1
    )


def test_straightening():
    warps = [each.getPerspectiveTransform(TILTED, SQUARE) for each in (ours, cv2)]
    assert differ_by(*warps) < 1e-4
    assert differ_by(ours.perspectiveTransform(TILTED[None], warps[0])[0], SQUARE) < 1e-3
    flat = (
        each.warpPerspective(PICTURE, warps[1], (70, 80), borderMode=each.BORDER_REPLICATE)
        for each in (ours, cv2)
    )
    assert differ_by(*flat) <= 3


@pytest.mark.parametrize("way", [(1, 0), (0, 1)])
def test_slopes(way):
    green = PICTURE[..., 1].astype(np.float32)
    assert differ_by(ours.Sobel(green, -1, *way), cv2.Sobel(green, -1, *way)) == 0


@pytest.mark.parametrize("other", [TILTED, TILTED[::-1].copy(), SQUARE + 100, SQUARE / 2 + 5])
def test_areas(other):
    assert ours.contourArea(other) == pytest.approx(cv2.contourArea(other))
    common = (each.intersectConvexConvex(SQUARE, other)[0] for each in (ours, cv2))
    assert next(common) == pytest.approx(next(common), abs=0.01)
