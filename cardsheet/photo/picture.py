"""A file's bytes as upright pixels, and pixels as a preview."""

from __future__ import annotations

import io
import struct

import cv2
import numpy as np
from pi_heif import HeifImageFile
from PIL import Image, ImageOps
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from cardsheet.photo import limits
from cardsheet.photo.geometry import Array
from cardsheet.photo.model import PhotoError

WORKING_SIDE = 2016
"""Half of a 12-megapixel photograph, which a JPEG decoder can give without unpacking the whole."""
PREVIEW_SIDE = 1400

_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
_SMALLER = "Take it at a lower resolution: 12 megapixels is plenty."


def unpack(data: bytes) -> Array:
    """BGR pixels, turned as the EXIF says, and at most WORKING_SIDE long."""
    if len(data) > limits.PHOTO_BYTES:
        raise PhotoError(f"the file is larger than {limits.PHOTO_BYTES // 2**20} MB.", _SMALLER)
    try:
        image = _open(data)
        if image.width * image.height > limits.PHOTO_PIXELS:
            raise PhotoError(
                f"the picture is {image.width:,} by {image.height:,} pixels, "
                f"and the most is {limits.PHOTO_PIXELS // 10**6} megapixels.",
                _SMALLER,
            )
        return _pixels(image)
    except _DAMAGE as error:
        raise PhotoError("the picture is damaged or cut short.", "Copy or send it again.") from error


def _open(data: bytes) -> ImageFile:
    """Reads the header only. `Image.open` would try other formats, and print a warning of its own on size."""
    file = io.BytesIO(data)
    image: ImageFile
    if data.startswith(b"\xff\xd8\xff"):
        image = JpegImageFile(file)
        whole = data.find(b"\xff\xd9", file.tell()) > 0
    elif data.startswith(b"\x89PNG"):
        image = PngImageFile(file)
        whole = data.find(b"IEND", file.tell()) > 0
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        image = WebPImageFile(file)
        whole = True  # opening checks the length
    elif data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        image = HeifImageFile(file)
        whole = _has_whole_boxes(data)
    else:
        raise PhotoError("this is not a picture that can be read.", "Use a JPEG, PNG, WebP or HEIC file.")
    if not whole:
        raise EOFError
    return image


def _has_whole_boxes(data: bytes) -> bool:
    """A HEIC file is a few boxes, each starting with its length: 1 for a longer field, 0 for all the rest."""
    start = 0
    for _ in range(100):
        size, kind = struct.unpack_from(">I4s", data, start)
        start += struct.unpack_from(">Q", data, start + 8)[0] if size == 1 else size
        if kind == b"mdat" or start >= len(data):
            break
    return start <= len(data)


def _pixels(image: Image.Image) -> Array:
    scale = min(1, WORKING_SIDE / max(image.size))
    image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    if image.mode.startswith("I"):  # sixteen bits of grey, which `convert` would clip
        image = image.point(lambda value: value / 256)
    if image.mode != "RGB":
        image = image.convert("RGB")
    image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.HAMMING)
    return cv2.cvtColor(np.asarray(ImageOps.exif_transpose(image)), cv2.COLOR_RGB2BGR)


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
