import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cardsheet.photo import decoding, limits, picture
from cardsheet.photo.model import PhotoError
from cardsheet.photo.reader import read_picture
from tests.support.photos import saved

ORIENTATION = 0x0112
HEIC = Path(__file__).with_name("turned.heic").read_bytes()
"""`marked()` with orientation 6, as libheif writes it."""


def marked():
    """Wide and blue, with a red top left corner."""
    image = Image.new("RGB", (120, 80), "blue")
    image.paste("red", (0, 0, 40, 40))
    return image


def turned(format, orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    return saved(marked(), format, exif=exif)


def red_corner(pixels):
    corners = {"top left": (5, 5), "top right": (5, -5), "bottom left": (-5, 5), "bottom right": (-5, -5)}
    return [name for name, at in corners.items() if pixels[at][2] > 200]


def refusal(data):
    with pytest.raises(PhotoError) as caught:
        read_picture(data, "table.jpg")
    assert caught.value.where == "table.jpg" and caught.value.hint
    return caught.value.what


@pytest.fixture
def never_unpacked(monkeypatch):
    monkeypatch.setattr(decoding, "_pixels", lambda image: pytest.fail("it was unpacked"))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "shape", "corner"),
    [
        (1, (80, 120), "top left"),
        (3, (80, 120), "bottom right"),
        (6, (120, 80), "top right"),
        (8, (120, 80), "bottom left"),
    ],
)
def test_a_picture_is_turned_as_its_exif_says(format, orientation, shape, corner):
    pixels = decoding.unpack(turned(format, orientation))
    assert (pixels.shape[:2], red_corner(pixels)) == (shape, [corner])


def test_a_heic_picture_is_turned_once():
    pixels = decoding.unpack(HEIC)
    assert (pixels.shape[:2], red_corner(pixels)) == ((120, 80), ["top right"])


@pytest.mark.parametrize(("mode", "format"), [("L", "JPEG"), ("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "PNG")])
def test_any_colour_mode_is_read(mode, format):
    pixels = decoding.unpack(saved(Image.new("RGB", (30, 20), (102, 102, 102)).convert(mode), format))
    assert pixels[10, 10].tolist() == pytest.approx([102] * 3, abs=3)


def test_sixteen_bits_of_grey_are_not_clipped():
    grey = Image.fromarray(np.full((20, 30), 0x6600, np.uint16))
    assert decoding.unpack(saved(grey, "PNG"))[10, 10].tolist() == [0x66] * 3


def test_the_preview_is_small_and_has_no_exif():
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    pixels = decoding.unpack(saved(Image.new("RGB", (2800, 2100)), exif=exif))
    preview = Image.open(io.BytesIO(picture.preview(pixels)))
    assert (preview.format, preview.size, dict(preview.getexif())) == ("JPEG", (1050, 1400), {})


@pytest.mark.parametrize(
    "data", [b"", b"2D KC 7S", b"PK\x03\x04" + bytes(99), saved(marked(), "GIF")], ids=len
)
def test_other_files_are_refused(data):
    assert "not a picture" in refusal(data)


@pytest.mark.parametrize("share", [0.3, 0.97])
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIC"])
def test_a_file_cut_short_is_refused_unopened(format, share, never_unpacked):
    data = HEIC if format == "HEIC" else saved(marked(), format)
    assert "cut short" in refusal(data[: int(len(data) * share)])


def test_damage_inside_a_file_is_refused():
    data = bytearray(saved(marked(), "PNG"))
    data[45:70] = bytes(25)
    assert "damaged" in refusal(bytes(data))


def test_too_many_bytes_are_refused(never_unpacked):
    assert "larger than 40 MB" in refusal(saved(marked()) + bytes(limits.PHOTO_BYTES))


@pytest.mark.parametrize("side", [9_000, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side, never_unpacked, recwarn):
    data = bytearray(saved(marked(), "PNG"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    assert f"{side:,} by {side:,} pixels" in refusal(bytes(data))
    assert not recwarn


def test_the_records_import_without_the_photo_extra():
    code = "import sys; sys.modules.update(cv2=None, PIL=None); from cardsheet.photo import limits, model"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
