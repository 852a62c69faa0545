"""The ready-made league: fixtures, a table and a results grid for the number of teams that is typed."""

from __future__ import annotations

from cardsheet.sheets.layout import styles
from cardsheet.sheets.layout.formula import Expr, F, flag, join, joined_by
from cardsheet.sheets.layout.spec import Highlight
from cardsheet.sheets.matches import columns as col
from cardsheet.sheets.soccer import results
from cardsheet.sheets.workings.codes import TEAMS_A_TABLE, slot, totals_of
from cardsheet.sheets.workings.ranking import Ranking
from cardsheet.xlsx.refs import letters
from templates.ready_made.cells import constant, formula, formulas_so_far
from templates.ready_made.overlay import NO_LINES, Overlay, Plans

MOST_TEAMS = 24
_SIDES = ("Home", "Away")


def lay_over(overlay: Overlay) -> None:
    ranking = overlay.workings.rankings.tables[overlay.competition.id]
    _fixtures(overlay, ranking)
    _workings(overlay, ranking)
    _table(overlay)
    _grid(overlay)
    overlay.hide_spare_rows()


def _fixtures(overlay: Overlay, ranking: Ranking) -> None:
    texts = {
        size: [(m.round, m.home, m.away) for m in each.values()]
        for size, each in overlay.every_size().items()
    }
    plans = Plans(overlay, "fixtures", {"Round": 2, "Home": 2, "Away": 2}, texts)
    matches, first = overlay.matches, slot(overlay.competition.id, 0)
    slots = [matches.own(header) for header in col.SLOTS]
    teams = [each % TEAMS_A_TABLE for each in slots]
    names = [
        F.IF(each > 0, overlay.workings.names.name(team), "") for each, team in zip(slots, teams, strict=True)
    ]
    standings = [F.INDEX(ranking.cells("Above"), team) for team in teams]
    for key in matches.rows:
        formula(matches, key, "Round", F.IF(slots[0] > 0, plans.number(key, "Round"), ""))
        for side, header, name in zip(_SIDES, col.SLOTS, names, strict=True):
            # A spare row has the slot of a match that is not to be played.
            formula(matches, key, header, F.IFERROR(plans.text(key, side) * 1 + first, -first - 1))
            formula(matches, key, side, name)
        formula(matches, key, col.SEEN_TEAMS, joined_by("|", [key, overlay.competition.name, *names]))
        formula(matches, key, col.AMONG[0], F.IF(slots[0] > 0, flag(standings[0].eq(standings[1])), 0))


def _workings(overlay: Overlay, ranking: Ranking) -> None:
    panel, progress = ranking.panel, overlay.workings.rankings.progress
    for key in panel.rows:
        formula(panel, key, "In", F.IF(overlay.count > key, 0, -1))
    due = overlay.count * (overlay.count - 1) * overlay.competition.format.legs / 2
    constant(progress, 0, "Settled", 0)
    formula(progress, 0, "Due", due)
    formula(
        progress,
        0,
        "Complete",
        flag(F.AND(progress.own("Due") > 0, progress.own("Played").eq(progress.own("Due")))),
    )
    formula(overlay.workings.totals.state_panel, 0, "Due", due)


def _table(overlay: Overlay) -> None:
    panel = overlay.book.panel(f"table {overlay.competition.id}")
    ordinary, shown = formulas_so_far(panel), [h for h, column in panel.spec.items() if not column.hidden]
    for key, row in panel.rows.items():
        for header in shown:
            formula(panel, key, header, F.IF(overlay.count > key, ordinary[row, panel.columns[header]], ""))
    subtitle = panel.caption_rows[1], panel.columns["Pos"]
    panel.canvas.put(*subtitle, "", overlay.unless_warned(ordinary[subtitle]).text)
    top, bottom = panel.rows[0], max(panel.rows.values())
    spare = F.AND(Expr(f"$A{top}").eq(""), Expr(f"${letters(panel.columns['Line'])}{top}").ne(""))
    cells = f"A{top}:{letters(panel.columns[shown[-1]])}{bottom}"
    overlay.highlight(panel, Highlight(cells, spare.text, styles.WHITE, lines=NO_LINES))


def _grid(overlay: Overlay) -> None:
    panel, matches = overlay.book.panel(f"results {overlay.competition.id}"), overlay.matches
    count, first = overlay.count, slot(overlay.competition.id, 0)
    for key in panel.rows:
        home = key + 1
        formula(panel, key, "No.", F.IF(count >= home, home, ""))
        formula(panel, key, "Home side", F.IF(count >= home, overlay.workings.names.of(home), ""))
        for away in range(1, overlay.room + 1):
            pair = [
                part
                for header, n in zip(col.SLOTS, (home, away), strict=True)
                for part in (matches.entire(header), n + first)
            ]
            goals = joined_by("-", totals_of(F.SUMIFS(matches.entire(col.COUNTED), *pair)))
            played = F.COUNTIFS(*pair, matches.entire(col.OUTCOME), ">-2") > 0
            result = join(results.ITSELF) if home == away else F.IF(played, goals, "")
            formula(panel, key, str(away), F.IF(count >= max(home, away), result, ""))
    top, bottom, left = panel.rows[0], max(panel.rows.values()), panel.columns["No."]
    numbers, corner = (
        f"${letters(left)}${top}:${letters(left)}${bottom}",
        f"{letters(left)}{panel.header_row}",
    )
    # The rule ends with the spare rows, which cardsheet takes away when it first writes the workbook.
    has_spare_rows = F.AND(Expr(f"$A${bottom}").ne(""), Expr(f"${letters(left)}${bottom}").eq(""))
    beyond = F.MAX(F.ROW() - panel.header_row, F.COLUMN() - left - 1) > F.COUNT(Expr(numbers))
    cells = f"{corner}:{letters(max(panel.columns.values()))}{bottom}"
    overlay.highlight(
        panel,
        Highlight(cells, F.AND(has_spare_rows, beyond).text, styles.WHITE, styles.WHITE, lines=NO_LINES[1:]),
    )
