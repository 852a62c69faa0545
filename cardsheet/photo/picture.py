"""A photograph's pixels: their size, their sharpness, and a preview."""

from __future__ import annotations

import cv2
import numpy as np

from cardsheet.photo import limits
from cardsheet.photo.geometry import Array
from cardsheet.photo.model import PhotoError

WORKING_SIDE = 2016
"""Half of a 12-megapixel photograph, which a JPEG decoder can give without unpacking the whole."""
PREVIEW_SIDE = 1400

_SMALLER = "Take it at a lower resolution: 12 megapixels is plenty."


def check_size(data: bytes, width: int = 0, height: int = 0) -> None:
    if len(data) > limits.PHOTO_BYTES:
        raise PhotoError(f"the file is larger than {limits.PHOTO_BYTES // 2**20} MB.", _SMALLER)
    if width * height > limits.PHOTO_PIXELS:
        most = f"{limits.PHOTO_PIXELS // 10**6} megapixels"
        raise PhotoError(f"the picture is {width:,} by {height:,} pixels, and the most is {most}.", _SMALLER)


def shrunk(picture: Array, side: float) -> Array:
    """The picture with its long side at most `side`."""
    height, width = picture.shape[:2]
    scale = min(1, side / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def sharpness(picture: Array) -> float:
    """The share of the contrast that the steepest edges cross in one pixel.

    It is taken in the direction that has least, since a shaking hand blurs only one.
    """
    green = picture[..., 1].astype(np.float32)  # red and black inks are both dark in it
    across, down = cv2.Sobel(green, -1, 1, 0) / 8, cv2.Sobel(green, -1, 0, 1) / 8
    slopes = np.abs([across, down, (across + down) / 2**0.5, (across - down) / 2**0.5])
    darkest, brightest = np.percentile(green, (0.5, 99.5))
    return float(np.percentile(slopes, 99.7, axis=(1, 2)).min() / (brightest - darkest + 1))


def preview(picture: Array) -> bytes:
    return cv2.imencode(".jpg", shrunk(picture, PREVIEW_SIDE), (cv2.IMWRITE_JPEG_QUALITY, 82))[1].tobytes()
