"""Bringing in a file of fixtures. What it would do is shown, with any questions, before it is written."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from cardsheet import limits
from cardsheet.actions.importing.fixtures import Import, Imported, import_file, import_into, preview
from cardsheet.errors import ErrorList, InputError
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.headings import Field
from cardsheet.importers.text import encoding_warning
from cardsheet.season.effects import milestones
from cardsheet.season.model import Fixture, Season
from cardsheet.web.choices import AWAY_GOALS, HOUSE_RULES, TIEBREAK, VENUES, WIN
from cardsheet.web.pages import page
from cardsheet.web.roles import Role
from cardsheet.web.routing import Form, Routes, done, go, remember
from cardsheet.web.state import app_of, session_of
from cardsheet.web.uploads import uploaded

ROUTES = Routes()
_RULES = (WIN, VENUES, AWAY_GOALS, *HOUSE_RULES)
_UPLOADS_KEPT = 3
_DIFFERENT = "different"
_ABOUT_COLUMNS = (
    *(ImportFault.NO_TEAM_COLUMNS, ImportFault.NO_SUCH_COLUMN, ImportFault.NO_SUCH_HEADING),
    *(ImportFault.ONE_GOALS_COLUMN, ImportFault.POSSIBLE_GOALS_COLUMNS, ImportFault.POSSIBLE_SCORE_COLUMN),
    *(ImportFault.REPEATED_HEADING, ImportFault.UNREAD_COLUMN, ImportFault.HAS_NO_COLUMNS),
    *(ImportFault.GUESSED_COLUMNS, ImportFault.GUESSED_SEASONS),
    *(ImportFault.UNREADABLE_DATE, ImportFault.HALF_CONVERTED_DATES, ImportFault.UNREADABLE_HANDICAP),
)


class Upload(NamedTuple):
    """A file that waits for its questions to be answered."""

    name: str
    data: bytes

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        with TemporaryDirectory() as folder:
            path = Path(folder, self.name)
            path.write_bytes(self.data)
            yield path


@ROUTES.get("/import", Role.HOST)
async def choose(request: Request) -> Response:
    return page(request, "import.html", into_open="open" in request.query_params)


@ROUTES.post("/import/check", Role.HOST, upload_bytes=limits.IMPORT_BYTES)
async def check(request: Request, form: Form) -> Response:
    """Show what the file would do with the answers so far. Only what has been shown is written."""
    key = form.text("upload")
    async with uploaded(form) as sent:
        if sent:
            key = secrets.token_hex(8)
            remember(request.app.state.uploads, key, Upload(sent.name, sent.read_bytes()), _UPLOADS_KEPT)
    upload = _upload(request, key)
    answers = hashlib.sha256(repr(_job(Path(key), form)).encode()).hexdigest()
    if form.text("write") == answers:
        return await _write(request, form, upload)
    before = None
    if form.text("into") == "open":
        await session_of(request).try_refresh()
        before = session_of(request).season
    understood, faults = None, list[InputError]()
    with upload.on_disk() as file:
        guess = None if form.text("encoding") else await app_of(request).run(partial(encoding_warning, file))
        try:
            understood = await app_of(request).run(partial(preview, before, _job(file, form)))
        except InputError as error:
            faults = list(error.errors) if isinstance(error, ErrorList) else [error]
    return page(
        request,
        "import_check.html",
        key=key,
        answers=answers,
        file=upload.name,
        form=form,
        understood=understood,
        faults=faults,
        warnings=[*([guess] if guess else []), *(understood.warnings if understood else ())],
        changed=_changed(before, understood.season) if understood else {},
        titles=_titles(before, understood) if understood else [],
        fields=list(Field),
        column_kinds=_ABOUT_COLUMNS,
        rules=(TIEBREAK, *_RULES),
    )


async def _write(request: Request, form: Form, upload: Upload) -> Response:
    app = app_of(request)
    with upload.on_disk() as file:
        job = _job(file, form)
        if form.text("into") == "open":
            action = partial(import_into, job=job, confirm=form.consent)
            return done(request, "/tables", await session_of(request).change(lambda path: action(path)[0]))
        path = app.new_path(form.text("name") or file.stem)
        imported = await app_of(request).run(partial(import_file, path, job))
    await app.open(path)
    return go(request, "/tables", f"Imported {imported.what}.")


def _upload(request: Request, key: str) -> Upload:
    upload: Upload | None = request.app.state.uploads.get(key)
    if upload is None:
        what = "that file is no longer here." if key else "no file was chosen."
        raise InputError(what, "Choose a list of fixtures.")
    return upload


def _job(file: Path, form: Form) -> Import:
    answered = [value for name in form.data if name.startswith("same") for value in form.texts(name)]
    return Import(
        file,
        competition=form.text("competition") or None,
        tiebreak=form.text(TIEBREAK.rule) or None,
        rules=[f"{choice.rule}={value}" for choice in _RULES if (value := form.text(choice.rule))],
        fixtures_only=bool(form.text("fixtures-only")),
        columns={field: heading for field in Field if (heading := form.text(f"column-{field}"))},
        day_first={"day": True, "month": False}.get(form.text("dates")),
        sheet=form.text("sheet") or None,
        same=sorted(set(answered) - {"", _DIFFERENT}),
        new_teams=bool(form.text("new-teams")) or _DIFFERENT in answered,
        replace=bool(form.text("replace")),
        encoding=form.text("encoding") or None,
        fill=bool(form.text("fill")),
        legs=form.number("legs") if form.text("legs") else None,
        earlier=bool(form.text("earlier")),
        season=form.text("season") or None,
    )


def _changed(before: Season | None, season: Season) -> dict[int, list[Fixture]]:
    """The fixtures that would be added or changed, by competition."""
    changed: dict[int, list[Fixture]] = {}
    for fixture in season.fixtures:
        if before is None or before.facts.matches.get(fixture.number) != fixture.match:
            changed.setdefault(fixture.competition.id, []).append(fixture)
    return changed


def _titles(before: Season | None, understood: Imported) -> list[str]:
    titles = milestones(before, understood.season).titles if before else understood.season.champions
    return [f"{won.name}: {team.name}" for won, team in titles]
