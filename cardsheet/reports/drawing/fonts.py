"""The fonts of a PDF or a picture. Letters that Source Sans lacks are borrowed from another font."""

from __future__ import annotations

import logging
import os
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from cardsheet.errors import CardsheetError, InputError
from cardsheet.reports.faults import ExportFault
from cardsheet.season.bidi import Names, joined
from cardsheet.words import first_few, listed

# Oddities in other people's fonts are nothing that the user can act on.
logging.getLogger("fontTools").addHandler(logging.NullHandler())

_EM = 2048
_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")
_WIDE_FONTS = (
    *("yugothm", "meiryo.", "msgothic", "msyh.", "msjh.", "malgun.", "segoeui.", "seguisym"),
    *("arial unicode", "hiragino sans", "applesdgothicneo", "pingfang"),
    *("notosanscjk-regular", "notosanscjk", "sourcehansans", "droidsansfallback", "wqy-", "dejavusans."),
)
"""How the names start of fonts with many scripts on Windows, macOS and Linux. These are tried first."""
_PICTURE_TABLES = ("sbix", "CBDT", "COLR")
_NO_EMBEDDING = 2
_MOST_NAMED = 8
_SHARED_FONT = threading.Lock()
"""fontTools unpacks a font as it is read, so two threads must not read one at once."""


class _Glyph(NamedTuple):
    outline: Any
    advance: int


class _Source:
    """A font file. It is kept in memory only once a letter is taken from it."""

    def __init__(self, path: Path) -> None:
        self.path, self._font = path, None
        with path.open("rb") as file:
            font = TTFont(file, fontNumber=0, lazy=True)
            outlined = any(table in font for table in ("glyf", "CFF ", "CFF2"))
            restricted = "OS/2" in font and font["OS/2"].fsType & 0xF == _NO_EMBEDDING
            usable = outlined and not restricted and not any(table in font for table in _PICTURE_TABLES)
            self.letters = frozenset(font.getBestCmap() or ()) if usable else frozenset()

    def glyph(self, letter: str) -> _Glyph:
        font = self._font = self._font or TTFont(BytesIO(self.path.read_bytes()), fontNumber=0, lazy=True)
        return _copied(font, letter)


class Typeface:
    """Text is measured first. Then `embeddable` makes a font of just the letters that were asked about."""

    def __init__(self, names: Names, extra: Path | None = None) -> None:
        self.names = names
        self.missing: set[str] = set()
        self._regular: dict[str, _Glyph] = {}
        self._bold: dict[str, _Glyph] = {}
        self._widths: dict[tuple[str, bool], int] = {}
        self._sources = [_chosen(extra)] if extra else []
        self._untried = _installed()

    def measure(self, text: str, size: float, bold: bool) -> float:
        if (text, bold) not in self._widths:
            letters = joined(text)
            glyphs = self._load_glyphs(letters, bold)
            self._widths[text, bold] = sum([glyphs[letter].advance for letter in letters])
        return self._widths[text, bold] * size / _EM

    def embeddable(self, text: str, bold: bool, name: str) -> bytes:
        used = self._load_glyphs(f"{text} ", bold)
        letters = sorted(used)
        glyphs = {".notdef": self._find("?", bold)} | {f"u{ord(c):X}": used[c] for c in letters}
        builder = FontBuilder(_EM, isTTF=True)
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap({ord(letter): f"u{ord(letter):X}" for letter in letters})
        builder.setupGlyf({key: glyph.outline for key, glyph in glyphs.items()})
        builder.setupHorizontalMetrics({key: (g.advance, g.outline.xMin) for key, g in glyphs.items()})
        builder.setupHorizontalHeader(ascent=_EM * 3 // 4, descent=-_EM // 4)
        builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
        builder.setupOS2(fsType=0, sTypoAscender=_EM * 3 // 4, sTypoDescender=-_EM // 4)
        builder.setupPost()
        saved = BytesIO()
        builder.save(saved)
        return saved.getvalue()

    def warnings(self, instead: str) -> list[CardsheetError]:
        """Which names did not print as they should. `instead` is another way to print them."""
        warnings = []
        if self.missing:
            missing = {plain for letter in self.missing for plain in _as_typed(letter)}
            names = _spoiled(missing, self.names.all)
            warnings.append(
                CardsheetError(
                    f"no font was found for some letters of {names}, so they print as ?.",
                    f"Choose a .ttf, .otf or .ttc font that has them, or {instead}.",
                    kind=ExportFault.MISSING_LETTERS,
                    details={"instead": instead},
                )
            )
        used = {*self._regular, *self._bold} - self.missing
        if unjoined := set(filter(_needs_shaping, used)):
            what = f"this file cannot join the letters of {_spoiled(unjoined, self.names.all)}."
            hint = f"Spell those names in other letters in a copy of the workbook, or {instead}."
            warnings.append(CardsheetError(what, hint))
        return warnings

    def _load_glyphs(self, text: str, bold: bool) -> dict[str, _Glyph]:
        glyphs = self._bold if bold else self._regular
        for letter in set(text).difference(glyphs):
            glyphs[letter] = self._find(letter, bold)
        return glyphs

    def _find(self, letter: str, bold: bool) -> _Glyph:
        if own := _in_source_sans(letter, bold):
            return own
        if unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f":  # invisible by nature
            return _Glyph(TTGlyphPen(None).glyph(), 0)
        for source in self._all_sources() if letter not in self.missing else ():
            if ord(letter) in source.letters:
                try:
                    return source.glyph(letter)
                except Exception:  # a damaged font can fail in any way, and the next may do
                    continue
        self.missing.add(letter)
        return self._find("?", bold)

    def _all_sources(self) -> Iterator[_Source]:
        yield from list(self._sources)
        for path in self._untried:
            try:
                self._sources.append(_Source(path))
            except Exception:  # as above
                continue
            yield self._sources[-1]


@cache
def _in_source_sans(letter: str, bold: bool) -> _Glyph | None:
    with _SHARED_FONT:
        font = _source_sans("Bold" if bold else "Regular")
        return _copied(font, letter) if ord(letter) in font.getBestCmap() else None


@cache
def _source_sans(weight: str) -> TTFont:
    file = resources.files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return TTFont(BytesIO(file.read_bytes()))


def font_folders() -> list[Path]:
    home, windows = Path(os.path.expanduser("~")), os.environ.get("WINDIR")  # noqa: PTH111 (never raises)
    return [
        *([Path(windows, "Fonts"), home / "AppData/Local/Microsoft/Windows/Fonts"] if windows else []),
        *(Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"),
        *(
            Path("/usr/share/fonts"),
            Path("/usr/local/share/fonts"),
            home / ".local/share/fonts",
            home / ".fonts",
        ),
    ]


def _installed() -> Iterator[Path]:
    def preference(path: Path) -> tuple[int, bool, int, Path]:
        name = path.name.lower()
        rank = next((at for at, start in enumerate(_WIDE_FONTS) if name.startswith(start)), len(_WIDE_FONTS))
        return rank, "regular" not in name, len(name), path

    found = [
        Path(root, name) for folder in font_folders() for root, _, names in os.walk(folder) for name in names
    ]
    # The LastResort font claims every letter, and draws each as a box.
    fonts = [
        path for path in found if path.suffix.lower() in _ENDINGS and "lastresort" not in path.name.lower()
    ]
    yield from sorted(fonts, key=preference)


def _chosen(path: Path) -> _Source:
    hint = "Name a .ttf, .otf or .ttc file."
    if not path.is_file():
        raise InputError("there is no such font.", hint, where=str(path))
    try:
        source = _Source(path)
    except Exception:
        raise InputError("this is not a font that can be read.", hint, where=str(path)) from None
    if not source.letters:
        what = "this font cannot be used: it is in colour, or its licence forbids it."
        raise InputError(what, "Choose another.", where=str(path))
    return source


def _copied(font: TTFont, letter: str) -> _Glyph:
    """At our scale, and in TrueType's curves, which are the only kind that ReportLab embeds."""
    glyphs, scale = font.getGlyphSet(), _EM / font["head"].unitsPerEm
    original = glyphs[font.getBestCmap()[ord(letter)]]
    strokes, pen = DecomposingRecordingPen(glyphs), TTGlyphPen(None)
    original.draw(strokes)
    curves = Cu2QuPen(pen, max_err=1, reverse_direction="glyf" not in font)
    strokes.replay(TransformPen(curves, (scale, 0, 0, scale, 0, 0)))
    return _Glyph(pen.glyph(), round(original.width * scale))


def _needs_shaping(letter: str) -> bool:
    """The scripts of South and South-East Asia, and right-to-left letters that have no joined forms."""
    combining = "\u0900" <= letter <= "\u109f" or "\u1780" <= letter <= "\u17ff"
    cursive = "\u0600" <= letter <= "\u077f" or "\u07c0" <= letter <= "\u08ff"
    return combining or (cursive and unicodedata.category(letter) == "Lo")


def _as_typed(letter: str) -> str:
    """The letters behind one of Arabic's joined forms."""
    return unicodedata.normalize("NFKC", letter) if unicodedata.bidirectional(letter) == "AL" else letter


def _spoiled(letters: set[str], names: Iterable[str]) -> str:
    spoiled = [name for name in dict.fromkeys(names) if not letters.isdisjoint(name)]
    spoiled += filter(None, ["".join(sorted(letters.difference(*spoiled)))])
    return listed(first_few([f'"{name}"' for name in spoiled], _MOST_NAMED, "{} more"))
