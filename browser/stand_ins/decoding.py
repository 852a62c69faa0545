"""A file's bytes as upright pixels, decoded by the browser."""

from __future__ import annotations

import struct

import numpy as np
from edition import device

from cardsheet.photo.geometry import Array
from cardsheet.photo.limits import PHOTO_PIXELS
from cardsheet.photo.model import PhotoError
from cardsheet.photo.picture import WORKING_SIDE, check_size

_SIZES = struct.Struct("<4I")


def unpack(data: bytes) -> Array:
    """BGR pixels, at most WORKING_SIDE long."""
    check_size(data)
    answer = device.ask(f"jobs/decode?side={WORKING_SIDE}&most={PHOTO_PIXELS}", data)
    if not answer:
        raise PhotoError("this is not a picture that this browser can read.", "Use a JPEG or PNG file.")
    full_width, full_height, width, height = _SIZES.unpack_from(answer)
    check_size(data, full_width, full_height)
    rgba = np.frombuffer(answer, np.uint8, offset=_SIZES.size).reshape(height, width, 4)
    return np.ascontiguousarray(rgba[..., 2::-1])
