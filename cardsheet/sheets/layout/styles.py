"""The workbook's colours and cell styles."""

from __future__ import annotations

from cardsheet.xlsx.edits import Style

PITCH = "1E5B3E"
INK = "1F2328"
MUTED = "6A737D"
RULE = "D9DEE3"
BAND = "F3F6F4"
WHITE = "FFFFFF"
GOLD = "FCEFC0"
GREEN = "DCEFE0"
PALE_GREEN = "EEF7F0"
BLUE = "E1ECF7"
RED = "F9E0DE"
ALERT = "B3261E"
WIN, DRAW, LOSS = "3C8D5A", "9AA3AB", "C8534A"

PLAIN = Style()
TITLE = Style(bold=True, size=15, colour=PITCH, align="left", number_format="@")
SUBTITLE = Style(italic=True, colour=MUTED, align="left")
HEADER = Style(bold=True, colour=WHITE, fill=PITCH)

# A formula in a cell formatted as Text turns into text when it is edited, so formulas get the General twins.
LABEL = Style(colour=INK, align="left", indent=1, bottom=RULE)
NUMBER = Style(colour=INK, align="center", bottom=RULE)
TEXT = LABEL._replace(number_format="@")
CENTRED_TEXT = NUMBER._replace(number_format="@")
STRONG = NUMBER._replace(bold=True)
STRONG_LABEL = LABEL._replace(bold=True)
QUIET = NUMBER._replace(colour=MUTED)
REMARK = LABEL._replace(colour=MUTED, italic=True)
PROSE = Style(colour=INK, align="left", indent=1, number_format="@")
SIGNED = NUMBER._replace(number_format="+0;-0;0")
DATE = QUIET._replace(number_format="d mmm yyyy")


def heading(style: Style) -> Style:
    """The header over a column of this style."""
    return HEADER._replace(align=style.align, indent=style.indent)
