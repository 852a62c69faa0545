"""Which sheets of a workbook are ours, and the one patch that all of their edits add up to."""

from __future__ import annotations

import os
from typing import Any

from cardsheet.errors import WorkbookError
from cardsheet.sheets import meta
from cardsheet.sheets.faults import SheetFault
from cardsheet.sheets.history import History
from cardsheet.sheets.layout.area import Signatures
from cardsheet.sheets.layout.canvas import Canvas, marks_among, text_of
from cardsheet.sheets.layout.ledger import Ledger, LedgerSpec
from cardsheet.sheets.layout.panels import Panel, PanelSheet
from cardsheet.sheets.layout.spec import MARK, SheetSpec
from cardsheet.words import first_few, listed
from cardsheet.xlsx.edits import AddSheets, Cells, DressSheet, Edit, Patch, ShowSheets
from cardsheet.xlsx.package import Package

READY_MADE = "ready-made"
"""The key of how many names a workbook has room for, while its fixtures still follow from them by formula."""
_MARK_SEARCH = 50
_MOST_QUOTED = 5
_TEXT_IN_FORMAT_1 = ("matches", "summary")
"""The sheets on which format 1 gave the Text format to cells that now hold formulas."""
_NEVER_IN_A_NAME = "/"
_NEVER_SHOWN = ("meta", "workings", "past", "poker-workings")


class Workbook:
    """One reading of a workbook. Asking for a sheet that it lacks plans to add it.

    `thorough` is for `sync`: every formula is written afresh, and deleted sheets come back.
    """

    def __init__(
        self, cells: Cells | None, name: str, *, adopt: bool = False, thorough: bool = False
    ) -> None:
        """With `adopt`, a workbook that is not ours yet is accepted. With no `cells` there is no file yet."""
        self.cells, self.name, self.thorough = cells, name, thorough
        self.is_file = cells is None or isinstance(cells, Package)
        """A workbook that is open in an office program can be given no new sheet, and no new look."""
        self._taken = {sheet.casefold() for sheet in cells.sheet_names} if cells else set()
        self._added: dict[str, SheetSpec] = {}
        self._canvases: dict[str, Canvas] = {}
        self._sought: set[str] = set()
        self._marks: dict[str, set[str]] = {}
        self._panel_sheets: list[PanelSheet] = []
        self._shown: bool | None = None
        self.ledgers: dict[str, Ledger] = {}
        self.notes: list[str] = []
        """What was noticed or put right along the way, for the user to be told."""
        found = meta.Meta.find(cells, name) if cells else None
        if found is None and cells and not adopt:
            raise WorkbookError(
                "this is not a cardsheet workbook.",
                "Add a competition to it, or start a new workbook.",
                kind=SheetFault.NOT_OURS,
                where=name,
            )
        self.meta = found or meta.Meta(self._add(meta.SHEET))
        if found is None:
            self.identify()
        self._canvases[meta.SHEET.role] = self.meta.canvas
        self.history = History(self.meta)
        self._our_names = set(self.meta.section("sheet").values())
        known = {*self._our_names, *self.meta.values.get("other sheets", "").split(_NEVER_IN_A_NAME)}
        self._arrivals = [sheet for sheet in cells.sheet_names if sheet not in known] if cells else []
        # An office program points formulas at a renamed sheet, even if a copy then takes its name.
        distrust = thorough or bool(self._arrivals) or self.meta.format < meta.FORMAT
        self.is_ready_made = found is not None and not self.history.book
        """Whether it is a copy of a ready-made workbook that cardsheet has never written."""
        distrust |= self.is_ready_made
        self.signatures = Signatures(self.meta.section("checksum"), distrust=distrust)

    def identify(self) -> None:
        """Give it an id, unless it has one."""
        self.meta.values.setdefault("id", f"#{os.urandom(6).hex()}")

    @property
    def their_sheets(self) -> list[str]:
        return (
            [sheet for sheet in self.cells.sheet_names if sheet not in self._our_names] if self.cells else []
        )

    def their_sheet(self, name: str) -> str | None:
        """What one of the user's sheets is called now: the same, or the only name that is new."""
        return name if name in self.their_sheets else self._arrivals[0] if len(self._arrivals) == 1 else None

    def keep_out_of_sight(self, hidden: bool) -> None:
        """Hide our sheets, and any that are added later; or show them again."""
        self._shown = not hidden
        self.meta.replace_section("sheets", {"hidden": "yes"} if hidden else {})

    def start_afresh(self) -> None:
        """Make this copy a workbook of its own, with no changes to undo."""
        for key in ("id", "place", "landed"):
            self.meta.values.pop(key, None)
        for section in ("step", "undone"):
            self.meta.replace_section(section, {})
        self.history = History(self.meta)

    def panel(self, name: str) -> Panel:
        """One that has been written already."""
        return next(panel for sheet in self._panel_sheets for panel in sheet.panels if panel.name == name)

    def wants(self, spec: SheetSpec, *, needed: bool = True) -> bool:
        """Whether to write this sheet: it is there, or it is needed and was not deleted on purpose."""
        deleted = spec.optional and not self.thorough and self.has_had(spec)
        return self._find(spec) is not None or (needed and not deleted and (self.is_file or not spec.extra))

    def has_had(self, spec: SheetSpec) -> bool:
        return f"sheet {spec.role}" in self.meta.values

    def existing(self, spec: LedgerSpec) -> Ledger | None:
        """A sheet of facts, if the workbook ever had it."""
        return self.ledger(spec) if self.has_had(spec.sheet) else None

    def facts_sheet(self, spec: SheetSpec) -> Canvas:
        """It is added if there never was one. Its loss is an error: facts cannot be remade."""
        canvas = self._find(spec, facts=True)
        if canvas is None and (name := self.meta.values.get(f"sheet {spec.role}")):
            raise meta.damaged(f'the sheet "{name}" has been deleted.').at(self.name)
        return canvas or self._add(spec)

    def ledger(self, spec: LedgerSpec) -> Ledger:
        role = spec.sheet.role
        if role not in self.ledgers:
            is_new = self._find(spec.sheet, facts=True) is None
            self.ledgers[role] = Ledger(self.facts_sheet(spec.sheet), spec, new=is_new)
        return self.ledgers[role]

    def panels(self, spec: SheetSpec, mark_column: int) -> PanelSheet:
        sheet = PanelSheet(self._find(spec) or self._add(spec), spec, self.signatures, mark_column)
        self._panel_sheets.append(sheet)
        return sheet

    def dress(self, canvas: Canvas, **parts: Any) -> None:
        """Apply each part of a `DressSheet` that is not as it was last applied."""
        role = self._role_of(canvas)
        due = {}
        for part, wanted in parts.items():
            name, stored = f"{role} {part}", self.signatures.stored
            if not self.is_file:
                self.signatures.current |= {name: stored[name]} if name in stored else {}
            elif self.signatures.differs(name, wanted) or canvas.name in self._added:
                due[part] = wanted
        if canvas.name in self._added:  # its formulas come with styles of their own
            due.pop("formula_columns", None)
        if due:
            canvas.edits.append(DressSheet(canvas.name, **due))

    def has_dressed(self, canvas: Canvas) -> bool:
        """Whether the sheet has been given today's look, which one from format 1 lacks at first."""
        return f"{self._role_of(canvas)} formula_columns" in self.signatures.stored

    def print_only(self, canvas: Canvas, area: str) -> None:
        """Set the print area, or with "" clear it, unless the user has set another."""
        role = self._role_of(canvas)
        last = self.meta.values.get(f"print {role}", "")
        if self.is_file and area != last:
            canvas.edits.append(DressSheet(canvas.name, print_area=(last, area)))
            self.meta.values[f"print {role}"] = area

    def patch(self, order: tuple[str, ...]) -> Patch:
        """Everything planned. New sheets are added in `order`, by role."""
        for sheet in self._panel_sheets:
            sheet.finish()
        for ledger in self.ledgers.values():
            ledger.finish()
        self._note_restored_formulas()
        self._note_copies()
        self.meta.replace_section("checksum", self.signatures.current)
        self.meta.values |= {f"sheet {role}": canvas.name for role, canvas in self._canvases.items()}
        ours = self.meta.section("sheet").values()
        others = [sheet for sheet in self.cells.sheet_names if sheet not in ours] if self.cells else []
        self.meta.values["other sheets"] = _NEVER_IN_A_NAME.join(["", *others])
        self.meta.save()
        edits: list[Edit] = [edit for canvas in self._canvases.values() for edit in canvas.edits]
        if self._added:
            from cardsheet.sheets.layout.skeleton import skeleton

            added = sorted(
                self._added.items(), key=lambda named: (*order, meta.SHEET.role).index(named[1].role)
            )
            all_hidden = "sheets hidden" in self.meta.values
            hidden = tuple(name for name, spec in added if spec.hidden or all_hidden)
            edits.insert(0, AddSheets(skeleton(added), hidden))
        if self._shown is not None:
            usually_shown = (
                canvas.name for role, canvas in self._canvases.items() if role not in _NEVER_SHOWN
            )
            edits.append(ShowSheets(tuple(usually_shown), self._shown))
        return Patch(edits, {canvas.name: canvas.ours for canvas in self._canvases.values()})

    def _note_restored_formulas(self) -> None:
        """Quoting what was typed means that a remark in the wrong cell is not simply gone."""
        areas = [
            *self.ledgers.values(),
            *(panel for sheet in self._panel_sheets if not sheet.hidden for panel in sheet.panels),
        ]
        restored = [f'{cell} ("{text_of(typed)}")' for area in areas for cell, typed in area.restored.items()]
        if restored:
            cells = listed(first_few(restored, _MOST_QUOTED, "{} more"))
            self.notes.append(f"Put back formulas typed over at {cells}.")

    def _note_copies(self) -> None:
        """Said once, when a copy first appears: what is typed on it will count for nothing."""
        ours = {canvas.name for canvas in self._canvases.values()}
        for copy in (sheet for sheet in self._arrivals if sheet not in ours and self.meta.format > 1):
            for ledger in self.ledgers.values():
                if self._is_marked(copy, ledger.ledger.sheet):
                    name = ledger.canvas.name
                    self.notes.append(
                        f'"{copy}" is a copy of {name}. Only {name} is read and kept up to date.'
                    )

    def _role_of(self, canvas: Canvas) -> str:
        return next(role for role, ours in self._canvases.items() if ours is canvas)

    def _add(self, spec: SheetSpec) -> Canvas:
        names = (
            spec.name,
            f"{spec.name} (cards)",
            *(f"{spec.name} (cards {n})" for n in range(2, len(self._taken) + 2)),
        )
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        self._added[name] = spec
        self._canvases[spec.role] = Canvas(name, None)
        return self._canvases[spec.role]

    def _find(self, spec: SheetSpec, *, facts: bool = False) -> Canvas | None:
        if spec.role not in self._canvases and spec.role not in self._sought:
            self._sought.add(spec.role)
            if name := self._name_of(spec, facts):
                canvas = self._canvases[spec.role] = Canvas(name, self.cells)
                canvas.has_text_formats = spec.role in _TEXT_IN_FORMAT_1 and not (
                    self.is_file or self.has_dressed(canvas)
                )
        return self._canvases.get(spec.role)

    def _name_of(self, spec: SheetSpec, facts: bool) -> str | None:
        """The name that it last had, or, if it has been renamed, that of the one sheet with its marks."""
        name = self.meta.values.get(f"sheet {spec.role}")
        if not (name and self.cells):
            return None
        there = name in self.cells.sheet_names
        if there and self._is_marked(name, spec):
            return name
        marked = [sheet for sheet in self.cells.sheet_names if self._is_marked(sheet, spec)]
        # A copy that was already there at the last change is the user's own, and never becomes ours.
        renamed = [sheet for sheet in marked if sheet in self._arrivals or sheet in self._our_names]
        if len(renamed) == 1 or (not renamed and there):
            return renamed[0] if renamed else name
        candidates = renamed or marked
        if candidates and facts:
            quoted = listed([f'"{sheet}"' for sheet in candidates])
            what = (
                f"{quoted} each look like it" if len(candidates) > 1 else f"{quoted} is an earlier copy of it"
            )
            hint = f'Call the one that you want "{name}".'
            raise WorkbookError(f'the sheet "{name}" has gone, and {what}.', hint, where=self.name)
        return None

    def _is_marked(self, sheet: str, spec: SheetSpec) -> bool:
        if sheet not in self._marks:
            try:
                rows = self.cells.rows(sheet)[:_MARK_SEARCH] if self.cells else ()
            except WorkbookError:  # too large or too odd to be one of ours
                rows = ()
            self._marks[sheet] = {text.partition(" ")[0] for text in marks_among(rows, MARK)}
        return MARK + spec.role in self._marks[sheet]
