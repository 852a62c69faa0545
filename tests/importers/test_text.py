import io
import os
import random
import sys
from pathlib import Path

import pytest

from cardsheet import limits
from cardsheet.errors import InputError
from cardsheet.importers.text import encoding_warning, piped_lines, read_text
from tests.support.refusals import refusal

TEAMS = "Atlético\n東京\nKöln\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_with_or_without_a_mark(save, encoding, mark):
    assert read_text(save((mark + TEAMS).encode(encoding))) == TEAMS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Leeds\nGrêmio\nNewell’s Old Boys\n2–1\n", "cp1252"),
        ("Leeds\nKöln\n", "mac-roman"),
        ("Łódź\nŚląsk Wrocław\nLegia\nPogoń\n", "cp1250"),
        ("Спартак\nЗенит\n", "cp1251"),
        ("鹿島アントラーズ\n浦和レッズ\n", "cp932"),
    ],
)
def test_the_guess_at_an_older_encoding_is_shown_and_can_be_overruled(save, text, encoding):
    path = save(text.encode(encoding))
    guessed = {letter for letter in read_text(path) if not letter.isascii()}
    assert guessed and guessed <= set(encoding_warning(path).what)
    assert read_text(path, encoding) == text


def test_the_guess_is_shown_for_standard_input_which_can_then_still_be_read(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Leeds\nKöln\n".encode("cp1252"))))
    assert "standard input: it is not saved as UTF-8" in str(encoding_warning(Path("-")))
    assert read_text("-").startswith("Leeds\nK")


def test_a_line_added_by_an_older_program_is_not_misread_in_silence(save):
    assert "not saved as UTF-8" in encoding_warning(save("東京\n".encode() + "Köln\n".encode("cp1252"))).what


@pytest.mark.parametrize("data", [b"Leeds\n", TEAMS.encode(), TEAMS.encode("utf-16"), b"PK\x03\x04\xe9", b""])
def test_there_is_no_warning_where_nothing_is_guessed(save, data):
    assert encoding_warning(save(data)) is None


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("utf-8", "not utf-8.*--encoding"),
        ("polish", 'no text encoding called "polish"'),
        ("hex", "no text enc"),
    ],
)
def test_a_wrong_encoding(save, encoding, message):
    with refusal(message):
        read_text(save("Łódź".encode("cp1250")), encoding)


@pytest.mark.parametrize("data", [b"a\nb\n\x1a", b"\x1b[31ma\x1b[0m\nb\n", b"a\0\nb\n"])
def test_stray_control_characters(save, data):
    assert read_text(save(data)) == "a\nb\n"


def test_a_piped_line_does_not_wait_for_the_next():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        lines = piped_lines(stream)
        pipe.write("K♣\r\n".encode())
        assert next(lines) == "K♣"
        pipe.write(b"\n")
        assert next(lines) == ""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
def test_line_ends(save, end):
    assert read_text(save(f"a{end}b{end}")) == "a\nb\n"


def test_standard_input(monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO("K♣\r\n".encode("utf-16")), encoding="ascii")
    )
    assert read_text("-") == "K♣\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (rb"{\rtf1\ansi Leeds}", "rich text.*Make Plain Text"),
        (b"PK\x03\x04word/document.xml", "Word"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(999), "not a text file"),
        ("Leeds".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_text_is_named(save, data, message):
    with pytest.raises(InputError, match=rf"file\.csv: .*{message}"):
        read_text(save(data))


def test_a_missing_file_suggests_its_neighbour(save, tmp_path):
    save("Leeds", "teams.txt.txt")
    with pytest.raises(InputError, match=r"no such file\. Did you mean .*teams\.txt\.txt"):
        read_text(tmp_path / "teams.txt")


def test_a_folder(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        read_text(tmp_path)


def test_the_size_limit(save, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_BYTES", 5)
    assert read_text(save("Leeds")) == "Leeds"
    with pytest.raises(InputError, match="larger than"):
        read_text(save("Leeds\n"))
