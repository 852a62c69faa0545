"""A change that is made safe in the queue at once, and written into the workbook when there is time."""

from __future__ import annotations

from collections.abc import Callable, Collection
from pathlib import Path

from cardsheet.actions import pipeline
from cardsheet.actions.pipeline import Outcome, Proposal, Snapshot, Transaction
from cardsheet.actions.saving.queue import Queue
from cardsheet.season.model import Season
from cardsheet.store import access, disk
from cardsheet.store.contract import Location, Store
from cardsheet.store.lock import write_lock
from cardsheet.store.stamp import stamp_of
from cardsheet.xlsx.package import Package


def queue_change(path: Path, snapshot: Snapshot, propose: Callable[[Season], Proposal]) -> Outcome | None:
    """None, with nothing done, unless the workbook is sound, free, and still as in this snapshot.

    A ready-made workbook has no id until its first save, so nothing could say which one the change is for.
    """
    seen = snapshot.file_version
    if not (seen and seen.book) or snapshot.problems or snapshot.queued or seen.stamp != stamp_of(path):
        return None
    before, proposal = snapshot.season, propose(snapshot.season)
    season, altered, step = pipeline.evaluate(before, proposal, confirm=False)
    with write_lock(path):
        if step is None or seen.stamp != stamp_of(path) or not access.is_free(path):
            return None
        Queue(path).add(step, seen.book, before, season)
        seen = seen._replace(stamp=stamp_of(path))
    return Outcome(
        before=before,
        season=season,
        what=proposal.what,
        meant=proposal.meant,
        saved=Location.FILE,
        typed=[],
        altered=altered,
        notes=[],
        problems=[],
        step=step.id,
        file_version=seen,
    )


def write_queue(path: Path, steps: Collection[str]) -> Outcome:
    """Move whatever is queued into the workbook. `steps` are the ones that `queue_change` made."""
    return pipeline.change(path, lambda transaction: Proposal(transaction.season.facts, "", known=steps))


def whole_copy(path: Path) -> bytes:
    """The workbook's file, as it will be once anything that is still queued has been written into it."""

    def copy(_: Store, read: Transaction) -> bytes:
        cells = read.parsed.workbook.cells
        if not (read.queue.taken and isinstance(cells, Package)):
            return disk.read_workbook(path)
        read.history.land(read.queue.done)
        return cells.patched(
            read.parsed.plan(read.season, read.linked.edits(read.season) if read.linked else ())
        )

    return (
        pipeline.in_transaction(path, copy, write=False) if Queue(path).waiting else disk.read_workbook(path)
    )
