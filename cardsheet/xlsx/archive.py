"""Zip files: unpacked within limits, and packed again without recompressing what has not changed."""

from __future__ import annotations

import io
import struct
import zipfile
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from cardsheet import limits
from cardsheet.errors import WorkbookError
from cardsheet.xlsx.faults import SAVE_AS, PackageFault, damaged, too_large
from cardsheet.xlsx.markup import Chunk

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_LOCAL_SIGNATURE = b"PK\x03\x04"
_LOCAL_HEADER_SIZE = 30
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_FIRST_OF_1980 = 0x21
_RAW_DEFLATE = -zlib.MAX_WBITS
_LEVEL = 1
"""The quickest, since a save packs a whole sheet again."""
_STEP = 2**14


class ZipMember(NamedTuple):
    """One file as a zip holds it. `crc` and `size` are its content's."""

    name: str
    method: int
    crc: int
    size: int
    packed: Chunk


class Unpacked:
    """A member whose `content` matches its size and checksum."""

    def __init__(self, entry: ZipMember) -> None:
        """It never holds more than the entry claims to, so a false claim costs no memory."""
        self.entry = entry
        self.content = bytes(entry.packed) if entry.method == zipfile.ZIP_STORED else _inflate(entry)
        if (len(self.content), zlib.crc32(self.content)) != (entry.size, entry.crc):
            raise _mismatched(entry)


def entries(data: bytes) -> list[ZipMember]:
    """What a zip holds, once the sizes that it claims are within limits. `Unpacked` holds it to them."""
    if len(data) > limits.FILE_BYTES:
        raise too_large(f"the most that cardsheet opens is {limits.FILE_BYTES >> 20} MB")
    _require_zip(data)
    # Counted first, because zipfile makes an object for each entry.
    if data.count(b"PK\x01\x02") > limits.ZIP_PARTS:
        raise too_large(f"it has more than {limits.ZIP_PARTS:,} parts")
    try:
        listed = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError, struct.error) as error:
        raise damaged("it is cut short, or its list of contents is broken") from error
    total = sum(info.file_size for info in listed)
    allowed = min(limits.UNZIPPED_BYTES, max(limits.ZIP_RATIO_FROM, limits.ZIP_RATIO * len(data)))
    if total > allowed:
        raise too_large(f"it unpacks to {total >> 20:,} MB, and the most for its size is {allowed >> 20} MB")
    found = [_entry(data, info) for info in listed if not info.filename.endswith("/")]
    if sum(len(entry.packed) for entry in found) > len(data):
        raise damaged("its parts overlap")
    if len({entry.name.lower() for entry in found}) < len(found):
        raise damaged("two of its parts have the same name")
    return found


def _require_zip(data: bytes) -> None:
    if data.startswith(_OLE_SIGNATURE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise _protected()
        raise WorkbookError("this is an old-style .xls workbook, or has a password.", SAVE_AS)
    if not data:
        hint = "go back to a backup, or copy or download it again."
        raise WorkbookError("the file is empty.", hint, kind=PackageFault.DAMAGED)
    if not data.startswith(b"PK"):
        raise WorkbookError("this is not an Excel workbook.", f"if it is a spreadsheet, {SAVE_AS}")


def _protected() -> WorkbookError:
    return WorkbookError(
        "the file is protected by a password.", "open it in Excel, remove the password, and save it."
    )


def _entry(data: bytes, info: zipfile.ZipInfo) -> ZipMember:
    name = info.filename.replace("\\", "/")
    if info.flag_bits & _ENCRYPTED:
        raise _protected()
    header = data[max(info.header_offset, 0) : info.header_offset + _LOCAL_HEADER_SIZE]
    if len(header) != _LOCAL_HEADER_SIZE or not header.startswith(_LOCAL_SIGNATURE):
        raise damaged(f"{name} is not where it should be")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise damaged(f"{name} is packed in a way that Excel does not read")
    start = info.header_offset + _LOCAL_HEADER_SIZE + sum(struct.unpack("<HH", header[-4:]))
    packed = memoryview(data)[start : start + info.compress_size]
    if info.compress_type == zipfile.ZIP_STORED and info.compress_size != info.file_size:
        raise damaged(f"{name} does not match its size")
    return ZipMember(name, info.compress_type, info.CRC, info.file_size, packed)


def _inflate(entry: ZipMember) -> bytes:
    """In steps, because zlib needs twice the memory to do it in one."""
    stream, inflater, content = entry.packed, zlib.decompressobj(_RAW_DEFLATE), io.BytesIO()
    try:
        for start in range(0, len(stream), _STEP):
            content.write(inflater.decompress(stream[start : start + _STEP], entry.size + 1 - content.tell()))
            if inflater.eof or content.tell() > entry.size:
                break
    except zlib.error as error:
        raise damaged(f"{entry.name} cannot be unpacked") from error
    if not inflater.eof:
        raise _mismatched(entry)
    return content.getvalue()


def _mismatched(entry: ZipMember) -> WorkbookError:
    return damaged(f"{entry.name} does not match its size or checksum")


def deflated(name: str, pieces: Iterable[Chunk]) -> ZipMember:
    deflater, packed = zlib.compressobj(_LEVEL, wbits=_RAW_DEFLATE), io.BytesIO()
    crc = size = 0
    for piece in pieces:
        packed.write(deflater.compress(piece))
        crc, size = zlib.crc32(piece, crc), size + len(piece)
    packed.write(deflater.flush())
    return ZipMember(name, zipfile.ZIP_DEFLATED, crc, size, packed.getvalue())


def pack(contents: Iterable[ZipMember]) -> bytes:
    """Written by hand because zipfile cannot take bytes that are already compressed."""
    body: list[Chunk] = []
    directory: list[bytes] = []
    offset = 0
    for entry in contents:
        name = entry.name.encode()
        flags = 0 if name.isascii() else _UTF8_NAME
        sizes = (entry.crc, len(entry.packed), entry.size, len(name), 0)
        header = struct.pack("<5H3I2H", 20, flags, entry.method, 0, _FIRST_OF_1980, *sizes)
        body += (_LOCAL_SIGNATURE + header + name, entry.packed)
        directory.append(b"PK\x01\x02\x14\x00" + header + struct.pack("<3H2I", 0, 0, 0, 0, offset) + name)
        offset += _LOCAL_HEADER_SIZE + len(name) + len(entry.packed)
    count, length = len(directory), sum(map(len, directory))
    end = struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, count, count, length, offset, 0)
    return b"".join([*body, *directory, end])


def is_our_packing(data: bytes) -> bool:
    """Whether `pack` made this zip. Office programs pack differently, so none has saved it since."""
    return pack(entries(data)) == data
