"""One change to the facts, written down so that it can be undone, or queued and applied later."""

from __future__ import annotations

from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import Struct, structs

from cardsheet.season.facts import Fact, Facts, Match, Ruling

Fields = dict[str, Any]

# A cup fills these in for itself, so finding them different is no clash...
_FILLED_IN = frozenset({"link", "venue", "handicap", "home", "away", "old_reading", "tiers_applied", "seeds"})
# ...except that a result belongs to the two teams that it was entered for.
_PINNED_BY_A_RESULT = ("home", "away")


class Change(Struct, frozen=True, array_like=True):
    """Some fields of one record, before and after. None is a record that does not exist."""

    table: str
    key: int
    before: Fields | None
    after: Fields | None

    @property
    def is_deliberate(self) -> bool:
        """False for the line-up that a cup fills in by itself."""
        return self.before is None or self.after is None or not self.after.keys() <= _FILLED_IN

    def overwrites(self, earlier: Change) -> bool:
        """Of two changes to one record: whether either made or removed it, or both set the same field."""
        if self.before is None or self.after is None or earlier.before is None or earlier.after is None:
            return True
        return bool((self.after.keys() & earlier.after.keys()) - _FILLED_IN)


class Step(Struct, frozen=True, omit_defaults=True):
    """`undoes` is the id of the step that this one takes back, and `also_undoes` any that rested on that.

    `redoes` is the id of an undone step that this one puts back.

    A queued step also says which `book` it is for, and the `results` that the user was told, by match.
    """

    id: str
    when: str
    what: str
    changes: tuple[Change, ...]
    undoes: str = ""
    book: str = ""
    results: dict[int, str] = {}
    also_undoes: tuple[str, ...] = ()
    redoes: str = ""

    @property
    def undone_ids(self) -> tuple[str, ...]:
        """Those of all that it takes back, oldest first."""
        return (self.undoes, *self.also_undoes) if self.undoes else ()

    @property
    def matches_entered(self) -> list[int]:
        """The numbers of the matches whose results it set."""
        return [c.key for c in self.changes if c.table == "matches" and c.after and "entry" in c.after]

    def builds_on(self, earlier: Step) -> bool:
        """Whether it changed what the earlier step did, or made fixtures around a team that had withdrawn."""
        theirs = {(change.table, change.key): change for change in earlier.changes}
        if any(c.overwrites(theirs[c.table, c.key]) for c in self.changes if (c.table, c.key) in theirs):
            return True
        rulings = earlier.made("decisions")
        short_of_a_team = {
            d["competition"] for d in rulings if d["ruling"] in (Ruling.WITHDRAWN, Ruling.LEFT)
        }
        return any(m["competition"] in short_of_a_team and "link" not in m for m in self.made("matches"))

    def made(self, table: str) -> list[Fields]:
        """The records that it added to a table."""
        return [c.after for c in self.changes if c.table == table and c.before is None and c.after]

    def reversed_changes(self) -> tuple[Change, ...]:
        return tuple(Change(change.table, change.key, change.after, change.before) for change in self.changes)


class Clash(Exception):
    """A record is no longer what a change expects, because it was edited by hand."""

    def __init__(self, change: Change | None = None) -> None:
        super().__init__()
        self.change = change


def changes_between(old: Facts, new: Facts) -> tuple[Change, ...]:
    changes = []
    for table in Facts.__struct_fields__:
        before, after = getattr(old, table), getattr(new, table)
        if before is after:
            continue
        changes += [
            Change(table, key, _plain(record), None) for key, record in before.items() if key not in after
        ]
        for key in [key for key, record in after.items() if before.get(key) is not record]:
            was, record = before.get(key), after[key]
            if was is None:
                changes.append(Change(table, key, None, _plain(record)))
            elif was != record:
                names = [
                    name for name in record.__struct_fields__ if getattr(was, name) != getattr(record, name)
                ]
                if "entry" in names or "old_reading" in names:
                    names += (*_PINNED_BY_A_RESULT, "entry", "old_reading")
                changes.append(Change(table, key, _some(was, names), _some(record, names)))
    return tuple(changes)


def apply_changes(facts: Facts, changes: tuple[Change, ...]) -> Facts:
    """Apply all of the changes, or raise `Clash`."""
    tables: dict[str, dict[int, Fact | None]] = {}
    for change in changes:
        current = getattr(facts, change.table).get(change.key)
        tables.setdefault(change.table, {})[change.key] = _applied(change, current)
    return facts.changed(**tables)


def _applied(change: Change, current: Fact | None) -> Fact | None:
    kind = _record_types()[change.table]
    if change.before is None:
        added = msgspec.convert(change.after, kind)
        if current not in (None, added):
            raise Clash(change)
        return added
    if change.after is None:
        if current is not None:
            was = msgspec.convert(change.before, kind)
            if any(
                getattr(was, name) != getattr(current, name)
                for name in {*kind.__struct_fields__} - _FILLED_IN
            ):
                raise Clash(change)
        return None
    if current is None:
        raise Clash(change)
    was, wanted = (
        msgspec.convert(_plain(current) | fields, kind) for fields in (change.before, change.after)
    )
    if isinstance(current, Match) and _is_turned_round(current, change):
        return _applied(change, current.turned())
    if "entry" in change.after and "old_reading" not in change.after:  # a step from format 1
        wanted = structs.replace(wanted, old_reading=change.after["entry"])
    differing = {
        name
        for name in change.before
        if getattr(current, name) not in (getattr(was, name), getattr(wanted, name))
    }
    has_a_result = "entry" in change.before and (_plain(current).get("entry") or change.after["entry"])
    if differing - _FILLED_IN or (has_a_result and differing & {*_PINNED_BY_A_RESULT}):
        raise Clash(change)
    return structs.replace(wanted, **{name: getattr(current, name) for name in differing})


def _is_turned_round(tie: Match, change: Change) -> bool:
    """Whether a result is for an unplayed tie that now names the same two teams in the other order."""
    sides = [(change.before or {}).get(side) for side in _PINNED_BY_A_RESULT]
    is_a_result = bool((change.after or {}).get("entry")) and all(sides)
    return is_a_result and tie.link is not None and not tie.is_entered and sides == [tie.away, tie.home]


def _plain(record: Fact) -> Fields:
    fields: Fields = msgspec.to_builtins(record)
    return fields


def _some(record: Fact, names: list[str]) -> Fields:
    return {name: msgspec.to_builtins(getattr(record, name)) for name in names}


@cache
def _record_types() -> dict[str, type[Fact]]:
    return {table: get_args(hint)[1] for table, hint in get_type_hints(Facts).items()}
