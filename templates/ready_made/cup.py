"""The ready-made cup: a seeded bracket, with byes, for the number of teams that is typed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from cardsheet.competition.bracket import Slot, Source
from cardsheet.season.facts import Match
from cardsheet.season.stages.tree import lay_out
from cardsheet.sheets import alerts
from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F, Term, contains, join, look_up
from cardsheet.sheets.layout.panels import Panel
from cardsheet.sheets.layout.spec import Formula, Highlight
from cardsheet.sheets.soccer import bracket
from cardsheet.sheets.soccer.bracket import COLUMNS_A_ROUND, ROWS_A_TIE
from cardsheet.sheets.workings.ties import boxes as tie_boxes
from cardsheet.sheets.workings.ties.formulas import SIDES
from cardsheet.xlsx.edits import Style
from cardsheet.xlsx.refs import letters
from templates.ready_made.cells import constant, formula
from templates.ready_made.overlay import Overlay, Plans

ROUNDS = 6
MOST_TEAMS = 2**ROUNDS
_ROUNDS_PRINTED = 4
_NAME_WIDTH = 23
_WINNER = 100
"""A side is a seed, or this plus the number of the match that it won."""
# The tree is drawn by conditional formats, which read these signs in the hidden text beside each box.
_BOX, _ACROSS, _DOWN, _CHAMPION = "§", "¬", "¦", "¶"
_PLACES = [(depth, at) for depth in range(ROUNDS) for at in range(2 ** (ROUNDS - depth - 1))]
"""Each box of the full tree, by its column and its place from the top. A smaller cup takes the top left."""
_NAME = Style(colour=styles.INK, align="left", indent=1)
_SCORE = Style(colour=styles.INK, align="center")


def lay_over(overlay: Overlay) -> None:
    sizes = overlay.every_size()
    texts = {size: [_record(match) for match in matches.values()] for size, matches in sizes.items()}
    plans = Plans(overlay, "ties planned", {"Round": 13, "Neutral": 1, "Home": 3, "Away": 3}, texts)
    _ties(overlay, plans)
    places = {
        size: [(dict(_placed(matches)).get(place, 0),) for place in _PLACES]
        for size, matches in sizes.items()
    }
    final = F.MAX(1, overlay.count - 1)
    winner = F.INDEX(overlay.workings.ties.panel.cells("Winner", elsewhere=True), final)
    champion = F.IF(winner > 0, overlay.workings.names.name(winner), "")
    _bracket(overlay, Plans(overlay, "boxes planned", {"Match": 2}, places), champion)
    formula(overlay.workings.totals.state_panel, 0, "Due", F.MAX(0, overlay.count - 1))
    title = F.IF(champion.eq(""), "", join(champion, f" won {overlay.competition.name}"))
    formula(overlay.book.panel("summary records"), 0, "Detail", title)
    overlay.hide_spare_rows()


def _slots(match: Match) -> tuple[Slot, ...]:
    return match.link.slots or () if match.link else ()


def _record(match: Match) -> tuple[object, ...]:
    sides = (slot.number + _WINNER if slot.source is Source.WINNER else slot.number for slot in _slots(match))
    return match.round, int(bool(match.link and match.link.neutral)), *sides


def _placed(matches: Mapping[int, Match]) -> Iterator[tuple[tuple[int, int], int]]:
    """Each match's number, with its place in the tree. Here a tie has the same number as its match."""
    final = matches[len(matches)]
    waiting = [(final, (final.link.round if final.link else 1) - 1, 0)]
    for match, depth, at in waiting:
        yield (depth, at), match.number
        for side, slot in enumerate(_slots(match)):
            if slot.source is Source.WINNER:
                waiting.append((matches[slot.number], depth - 1, 2 * at + side))


def _ties(overlay: Overlay, plans: Plans) -> None:
    panel = overlay.workings.ties.panel
    for key in panel.rows:
        number = key + 1
        formula(overlay.matches, number, "Round", plans.text(number, "Round"))
        formula(panel, key, "Neutral", plans.number(number, "Neutral"))
        constant(panel, key, "Last entry", "never read")
        for side in SIDES:
            source = plans.number(number, side)
            # Only the rows above are looked at, so that no formula seems to rest on itself.
            winner = F.INDEX(panel.cells("Winner", range(key)), source - _WINNER) if key else 0
            team = F.IF(source > _WINNER, winner, source)
            formula(panel, key, f"{side} slot", team)
            formula(
                panel,
                key,
                f"{side} from",
                F.IF(source > _WINNER, join("Winner of match ", source - _WINNER), ""),
            )


def _bracket(overlay: Overlay, plans: Plans, champion: Expr) -> None:
    sheet, ties = overlay.book.panels(bracket.SHEET, 1), overlay.workings.ties
    boxes = overlay.workings.sheet.working("boxes", ["Match"], len(_PLACES))
    boxes.show_records(
        [{}] * len(_PLACES),
        {},
        sheet.signatures,
        {"Match": {at: plans.number(at + 1, "Match") for at in boxes.rows}},
    )
    columns = bracket.columns([f"Round {depth + 1}" for depth in range(ROUNDS)], _NAME_WIDTH)
    panel = sheet.panel("planned", columns, MOST_TEAMS // 2 * ROWS_A_TIE, captions=2)
    numbered = {place: at for at, place in enumerate(_PLACES)}
    feeders = {numbered[d, at]: [numbered[d - 1, 2 * at + side] for side in (0, 1)] for d, at in _PLACES if d}
    by_depth = [[numbered[place] for place in _PLACES if place[0] == depth] for depth in range(ROUNDS)]
    tops = lay_out(by_depth, feeders, ROWS_A_TIE).tops
    drawing: bracket.Drawing = {}
    for (depth, at), key in numbered.items():
        match, top, left = boxes.cell(key, "Match", elsewhere=True), tops[key], depth * COLUMNS_A_ROUND
        box = tie_boxes.single(partial(_of_match, ties.panel, match))
        final = match.eq(overlay.count - 1)
        drawing[top, left] = _shown(match, box.caption), bracket.CAPTION
        signs: dict[int, list[Term]] = {}
        for row, (name, score, mark) in enumerate(box.sides, top + 1):
            drawing[row, left], drawing[row, left + 1] = (
                (_shown(match, name), _NAME),
                (_shown(match, score), _SCORE),
            )
            signs[row] = [mark, _BOX, F.IF(F.AND(final, mark.ne("")), _CHAMPION, "")]
        if depth < ROUNDS - 1:
            onward = tops[numbered[depth + 1, at // 2]]
            signs[top + 1].append(F.IF(final, "", _ACROSS))
            for row in range(min(top, onward) + 2, max(top, onward) + 2):
                signs.setdefault(row, []).append(F.IF(final, "", _DOWN))
        drawing |= {
            (row, left + 2): (_shown(match, join(*parts)), bracket.JOIN) for row, parts in signs.items()
        }
    bracket.draw(sheet, panel, drawing)
    _name_rounds(overlay, panel, [boxes.cells("Match", keys, elsewhere=True) for keys in by_depth])
    cup = overlay.season.cups[overlay.competition.id]
    subtitle = bracket.subtitle(cup, Formula(champion.text, ""), overlay.workings, overlay.warnings)
    named = Formula(overlay.unless_warned(subtitle.expr).text, "")
    panel.caption([(overlay.competition.name, styles.TITLE), (named, styles.SUBTITLE)], sheet.signatures)
    overlay.book.dress(sheet.canvas, highlights=[alerts.POINTER, *_lines(panel)])
    overlay.print_only(panel, f"join {_ROUNDS_PRINTED - 1}", 2 ** (_ROUNDS_PRINTED - 1) * ROWS_A_TIE)


def _name_rounds(overlay: Overlay, panel: Panel, matches: Sequence[Expr]) -> None:
    """Each column is headed by the round that its `matches` are in."""
    rounds = overlay.matches.entire("Match"), overlay.matches.entire("Round")
    for depth, numbers in enumerate(matches):
        name = F.IF(F.MAX(numbers) > 0, look_up(F.MAX(numbers), *rounds), "")
        panel.canvas.put(panel.header_row, panel.columns[f"Round {depth + 1}"], "", name.text)


def _of_match(ties: Panel, match: Expr, header: str) -> Expr:
    return F.INDEX(ties.cells(header, elsewhere=True), match)


def _shown(match: Expr, content: Expr) -> Formula:
    return Formula(F.IF(match > 0, content, "").text, "")


def _lines(panel: Panel) -> Iterator[Highlight]:
    """No rule applies once cardsheet has drawn the bracket for itself. Where two apply, the first wins."""
    top, bottom, left = panel.rows[0], max(panel.rows.values()), min(panel.columns.values())

    def rule(part: int, signs: str, sides: str, fill: str | None = None, *, won: bool = False) -> Highlight:
        columns = [letters(left + depth * COLUMNS_A_ROUND + part) for depth in range(ROUNDS)]
        beside = Expr(f"{letters(left + 2)}{top}")
        tests = [contains(beside, sign) for sign in (*signs, *([tie_boxes.WON] if won else ()))]
        when = F.AND(*tests)
        cells = " ".join(f"{column}{top}:{column}{bottom}" for column in columns)
        lines = tuple((side, bracket.LINE) for side in sides.split())
        return Highlight(cells, when.text, fill, styles.PITCH if won else None, won or None, lines)

    for part, sides in enumerate(("left top bottom", "right top bottom")):
        yield rule(part, _CHAMPION, sides, styles.GOLD, won=True)
        yield rule(part, _BOX, sides, styles.BAND, won=True)
        yield rule(part, _BOX, sides, styles.BAND)
    yield rule(2, _ACROSS + _DOWN, "right bottom")
    yield rule(2, _ACROSS, "bottom")
    yield rule(2, _DOWN, "right")
    planned = contains(Expr(f"$A${panel.header_row}"), panel.name)
    for depth in range(1, ROUNDS):
        first, last = (letters(left + depth * COLUMNS_A_ROUND + part) for part in (0, 2))
        unused = F.AND(planned, F.COUNTIF(Expr(f"${first}${top}:${first}${bottom}"), "?*").eq(0))
        yield Highlight(
            f"{first}{panel.header_row}:{last}{panel.header_row}", unused.text, styles.WHITE, styles.WHITE
        )
