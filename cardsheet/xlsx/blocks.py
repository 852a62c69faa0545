"""A deflate stream as a row of blocks, each of which inflates by itself.

Any program reads it as an ordinary stream. We can read one block without the rest, and a save compresses only
the blocks that it changes.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Chunk = bytes | memoryview

RAW_DEFLATE = -zlib.MAX_WBITS
BLOCK_BYTES = 2**17
"""About how much a block should hold."""

_FLUSH_MARK = re.compile(b"\x00\x00\xff\xff")
_END_OF_STREAM = b"\x03\x00"
_MOST_FALSE_MARKS = 8
_ALL_BITS = 0xFFFFFFFF


class Block(NamedTuple):
    """`size` is its content's. The checksums are those of the stream that it came from, on either side."""

    packed: Chunk
    size: int
    crc_before: int
    crc_after: int

    @classmethod
    def of(cls, content: Chunk) -> Block:
        deflater = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=RAW_DEFLATE)
        packed = deflater.compress(content) + deflater.flush(zlib.Z_SYNC_FLUSH)
        return cls(packed, len(content), 0, zlib.crc32(content))

    def content(self, most: int | None = None) -> bytes:
        return zlib.decompressobj(RAW_DEFLATE).decompress(self.packed, most or self.size)


def join(blocks: Sequence[Block]) -> list[Chunk]:
    """The pieces of one stream."""
    return [*(block.packed for block in blocks), _END_OF_STREAM]


def split(stream: Chunk, size: int) -> list[Block] | None:
    """The blocks of a stream that holds at most `size` bytes, or None unless `join` could have made it."""
    blocks: list[Block] = []
    start = crc = false_marks = 0
    most_blocks = 4 + 4 * size // BLOCK_BYTES
    for mark in _FLUSH_MARK.finditer(stream):
        packed = stream[start : mark.end()]
        content = _inflated(packed, size)
        if content is None:  # The mark can occur by chance, inside a block.
            false_marks += 1
        else:
            blocks.append(Block(packed, len(content), crc, zlib.crc32(content, crc)))
            start, crc, size = mark.end(), blocks[-1].crc_after, size - len(content)
        if false_marks > _MOST_FALSE_MARKS or len(blocks) > most_blocks:
            return None
    return blocks if stream[start:] == _END_OF_STREAM else None


def _inflated(packed: Chunk, most: int) -> bytes | None:
    """None unless it is a whole block, of no more than `most` bytes."""
    inflater = zlib.decompressobj(RAW_DEFLATE)
    try:
        content = inflater.decompress(b"".join((packed, _END_OF_STREAM)), most + 1)
    except zlib.error:
        return None
    return content if inflater.eof and not inflater.unused_data and len(content) <= most else None


def checksum(blocks: Iterable[Block]) -> int:
    """The CRC-32 of their contents, with no need to inflate them.

    CRC-32 is linear: starting a block from another checksum changes the result by as much as that difference
    is changed by a run of zeros of the same length.
    """
    crc = 0
    for block in blocks:
        if difference := crc ^ block.crc_before:
            difference = zlib.crc32(bytes(block.size), difference ^ _ALL_BITS) ^ _ALL_BITS
        crc = block.crc_after ^ difference
    return crc
