"""A file's bytes as upright pixels."""

from __future__ import annotations

import io
import struct

import cv2
import numpy as np
from PIL import Image, ImageOps
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile
from pillow_heif import HeifImageFile

from cardsheet.photo.geometry import Array
from cardsheet.photo.model import PhotoError
from cardsheet.photo.picture import WORKING_SIDE, check_size

_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")


def unpack(data: bytes) -> Array:
    """BGR pixels, turned as the EXIF says, and at most WORKING_SIDE long."""
    check_size(data)
    try:
        image = _open(data)
        check_size(data, *image.size)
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
        image = HeifImageFile(file)  # type: ignore[no-untyped-call]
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
