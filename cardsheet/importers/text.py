"""Bytes to text, whichever program saved them."""

from __future__ import annotations

import codecs
import difflib
import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

from cardsheet import limits
from cardsheet.errors import CardsheetError, InputError
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.sizes import most_entries
from cardsheet.words import first_few, listed

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"
"""How an xlsx or ods file starts, and how an xls file does."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# What Excel and Notepad save in around the world. Each rarer one that is added spoils more short lists.
_LEGACY = (
    *("cp1252", "mac-roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "gb18030", "cp949"),
)
_NOT_TEXT = (
    (b"{\\rtf", "rich text (RTF)", "In TextEdit choose Format > Make Plain Text; elsewhere save it as .txt."),
    (b"%PDF-", "a PDF", "Copy what it says into a text file or a spreadsheet."),
    (ZIP, "a Word document, a spreadsheet or a zip archive", "Save it as plain text (.txt)."),
    (OLE, "a Word document or a spreadsheet", "Save it as plain text (.txt)."),
)
_SAVE_AS_UTF8 = 'Save it again as UTF-8 (in Excel, "CSV UTF-8").'
_CONTROL = r"[\x00-\x08\x0e-\x1f]"
_TERMINAL_COLOUR = r"\x1b\[[\d;]*m"
# A program that writes CRLF through a Windows text stream leaves CR CR LF.
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029")
_ACCENTED_WORD = r"\w{0,20}[^\x00-\x7f](?:\w|[^\x00-\x7f]){0,20}"
_WORDS_SHOWN = 6


def name_of(source: Path | str) -> str:
    """What messages call the file."""
    return "standard input" if str(source) == "-" else Path(source).name or str(source)


def read_text(source: Path | str, encoding: str | None = None) -> str:
    """The text of a file, or of standard input for "-"."""
    return decode(read_bytes(source), name_of(source), encoding)


def read_entries(source: Path | str, encoding: str | None = None) -> str:
    """The text of a file that has one entry on each line, unless there are too many."""
    return "\n".join(most_entries().lines(read_text(source, encoding), name_of(source)))


def read_bytes(source: Path | str, most: int | None = None) -> bytes:
    most = most or limits.IMPORT_BYTES
    try:
        if str(source) == "-":
            data = _all_of(sys.stdin.buffer, most + 1) if sys.stdin else b""
        else:
            with Path(source).expanduser().open("rb") as file:
                data = file.read(most + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise _unreadable(Path(source), error) from error
    if len(data) > most:
        size = f"{most // 2**20} MB" if most >= 2**20 else f"{most // 2**10} KB"
        raise InputError(
            f"it is larger than {size}, the most that cardsheet reads.",
            "Check that it is the right file, or split it.",
            where=name_of(source),
        )
    return data


@lru_cache(maxsize=1)
def _all_of(stream: BinaryIO, most: int) -> bytes:
    """A pipe can be read only once, and the guess at its encoding is shown before it is used."""
    return stream.read(most)


def piped_lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line as soon as it comes. All that have come are decoded together, which is surer."""
    while data := stream.read1(limits.IMPORT_BYTES):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # its line ends are not single bytes
            data += stream.read(limits.IMPORT_BYTES)
        elif not data.endswith(b"\n"):
            data += stream.readline(limits.IMPORT_BYTES)
        yield from decode(data, name_of("-")).splitlines()


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with every line ending in a line feed. The encoding is detected unless it is given."""
    for start, kind, hint in _NOT_TEXT:
        if data.startswith(start):
            raise InputError(f"it is {kind}, not plain text.", hint, where=name)
    encoding = encoding or _detected(data)
    try:
        # To chardet, a short file with a stray control character is binary. `cleaned` judges that.
        text = data.decode(encoding or "utf-8")
    except UnicodeError as error:
        if encoding is None:
            raise _not_text(name) from error
        what = f"its text is damaged or cut short, or is not {encoding}."
        raise InputError(what, _SAVE_AS_UTF8, where=name, kind=ImportFault.WRONG_ENCODING) from error
    except (LookupError, ValueError):
        hint = "Give one such as utf-8, cp1252, cp1250 or mac-roman."
        raise InputError(f'there is no text encoding called "{encoding}".', hint) from None
    return cleaned(text, name)


def cleaned(text: str, name: str) -> str:
    """Text without what copying and older programs leave in it."""
    # Files that were joined end to end have a byte-order mark in the middle; DOS programs end with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    text = re.sub(_TERMINAL_COLOUR, "", text)
    head = text[:10_000]
    if len(re.findall(_CONTROL, head)) > max(2, len(head) // 50):
        raise _not_text(name)
    text = re.sub(_CONTROL, "", text)
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    # Text copied from a chat or a forum comes between Markdown fences.
    return re.sub(r"(?m)^```\w* *$", "", text) if "```" in text else text


def encoding_warning(path: Path) -> CardsheetError | None:
    """For a text file or a pipe that is not Unicode, the words that depend on the guess at its encoding.

    A few accents are little to go on, so the user should see them. Any other file, or none, gives None.
    """
    try:
        if str(path) != "-" and not os.path.isfile(path.expanduser()):  # noqa: PTH113 (never raises)
            return None
        data = read_bytes(path)
        encoding = _detected(data)
        text = decode(data, name_of(path), encoding) if encoding in _LEGACY else ""
    except (InputError, RuntimeError):  # whatever reads the file will say why it cannot
        return None
    accented = "\n".join(line for line in text.split("\n", limits.MATCHES) if not line.isascii())
    words = list(dict.fromkeys(re.findall(_ACCENTED_WORD, accented[:50_000])))
    if not words:
        return None
    return CardsheetError(
        f"it is not saved as UTF-8, so its letters are a guess ({encoding}): "
        f"{listed(first_few(words, _WORDS_SHOWN, '{} more'))}.",
        'If that is wrong, save it again as UTF-8 (in Excel, "CSV UTF-8").',
        where=name_of(path),
        kind=ImportFault.GUESSED_ENCODING,
    )


def _detected(data: bytes) -> str | None:
    import chardet

    return chardet.detect(
        data,
        max_bytes=limits.IMPORT_BYTES,
        include_encodings=("ascii", *_UNICODE, *_LEGACY),
        compat_names=False,
    )["encoding"]


def _not_text(name: str) -> InputError:
    return InputError("it is not a text file.", "Save it as plain text, CSV or xlsx.", where=name)


def _unreadable(path: Path, error: Exception) -> InputError:
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError | RuntimeError):
        return InputError("there is no such file.", _suggest(path), where=str(path))
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        return InputError("it is a folder.", "Name a file in it.", where=str(path))
    reason = getattr(error, "strerror", None) or error
    return InputError(
        f"it cannot be read ({reason}).",
        "Close any program that has it open, and try again.",
        where=str(path),
    )


def _suggest(path: Path) -> str:
    """Windows hides extensions, so `teams.txt` is often really `teams.txt.txt` or `teams.csv`."""
    try:
        names = [neighbour.name for neighbour in path.parent.iterdir()]
    except (OSError, ValueError):
        names = []
    close = difflib.get_close_matches(path.name, names, n=1, cutoff=0.65)
    return f"Did you mean {path.with_name(close[0])}?" if close else "Check its name and its folder."
