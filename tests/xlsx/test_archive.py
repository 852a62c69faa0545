"""Parts that are packed in blocks, checked by Python's own zipfile and zlib."""

import io
import zipfile
import zlib
from random import Random

import openpyxl
import pytest

from cardsheet.errors import WorkbookError
from cardsheet.xlsx import archive, blocks
from cardsheet.xlsx.edits import Patch, SetCell
from cardsheet.xlsx.package import Package

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 1000)


def blocks_in(data):
    entry = next(entry for entry in archive.entries(data) if entry.name == SHEET)
    return {bytes(block.packed) for block in archive.Unpacked(entry).blocks}


def numbered_rows(count):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for number in range(count):
        workbook.active.append([f"row {number}"])
    workbook.save(file)
    return file.getvalue()


def test_a_save_copies_the_blocks_that_it_leaves_alone():
    random, wanted, data = Random(1), [f"row {n}" for n in range(300)], numbered_rows(300)
    for save in range(60):
        row, before = random.randrange(300), blocks_in(data)
        wanted[row] = "x" * random.randrange(1, 200)
        data = Package(data, "a.xlsx").patched(Patch([SetCell("Sheet", row + 1, 1, wanted[row])]))
        assert zipfile.ZipFile(io.BytesIO(data)).testzip() is None
        assert save == 0 or len(blocks_in(data) & before) >= len(before) - 4 > 5
    assert [row[0] for row in openpyxl.load_workbook(io.BytesIO(data)).active.values] == wanted


def member(stream, content, *, in_blocks=True):
    return archive.ZipMember(
        "a", zipfile.ZIP_DEFLATED, zlib.crc32(content), len(content), [stream], in_blocks
    )


def flushed(stretches, level, flush):
    deflater = zlib.compressobj(level, wbits=-15)
    return b"".join(deflater.compress(each) + deflater.flush(flush) for each in stretches) + deflater.flush()


STRETCH = Random(1).randbytes(700) + b"\x00\x00\xff\xff"


@pytest.mark.parametrize(
    ("level", "flush", "in_blocks"),
    [(6, zlib.Z_SYNC_FLUSH, True), (0, zlib.Z_NO_FLUSH, True), (6, zlib.Z_FULL_FLUSH, False)],
    ids=["refers back", "marks by chance", "not dated as ours"],
)
def test_another_programs_stream_is_not_taken_for_blocks(level, flush, in_blocks):
    unpacked = archive.Unpacked(
        member(flushed([STRETCH] * 4, level, flush), STRETCH * 4, in_blocks=in_blocks)
    )
    assert (unpacked.content(), unpacked.blocks) == (STRETCH * 4, [])


def test_a_flush_mark_inside_a_block_does_not_end_it():
    stream = b"".join(blocks.join([blocks.Block.of(STRETCH + b"more")] * 3))
    assert stream.count(b"\x00\x00\xff\xff") == 6
    assert [block.content() for block in blocks.split(stream, 3 * len(STRETCH + b"more"))] == [
        STRETCH + b"more"
    ] * 3


def test_blocks_from_anywhere_in_a_stream_give_the_right_checksum_in_another():
    texts = [Random(n).randbytes(500 + n) for n in range(5)]
    found = blocks.split(b"".join(blocks.join([*map(blocks.Block.of, texts)])), sum(map(len, texts)))
    order = [0, 1, 4, 2, 2]
    assert blocks.checksum(found[n] for n in order) == zlib.crc32(b"".join(texts[n] for n in order))


def test_damage_to_a_sheet_that_we_saved_is_refused():
    data = Package(numbered_rows(300), "a.xlsx").patched(Patch([SetCell("Sheet", 1, 1, "x")]))
    middle = sorted(blocks_in(data), key=len)[-1]
    at = data.index(middle) + len(middle) // 2
    with pytest.raises(WorkbookError, match="damaged"):
        Package(data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :], "a.xlsx")


def test_a_long_sheet_is_read_in_batches_as_it_would_be_whole():
    """Some batches start in another column, are narrower, or hold nothing."""
    wanted = {(row, 1 + row // 150): f"text {row}" for row in (*range(3, 700), *range(1500, 1800))}
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for (row, column), text in wanted.items():
        workbook.active.cell(row, column, text)
    for row in range(700, 1500):
        workbook.active.cell(row, 2).number_format = "0.00"
    workbook.save(file)
    rows = Package(file.getvalue(), "a.xlsx").rows("Sheet")
    assert rows == [[wanted.get((row, column), "") for column in range(1, 13)] for row in range(1, 1800)]
