"""Kills, full disks, read-only places and other writers."""

import errno
import itertools
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardsheet import limits
from cardsheet.actions.saving.new_workbook import check_new
from cardsheet.errors import CardsheetError, InputError, WorkbookError
from cardsheet.store import disk, lock
from cardsheet.store.access import open_store
from cardsheet.store.backups import all_copies, list_backups
from cardsheet.store.contract import Held
from cardsheet.store.disk import create, write_atomically
from cardsheet.store.queue import QueueFile
from cardsheet.xlsx.edits import Patch
from tests.support.children import Child
from tests.support.stores import CARDS, files, rows, saved, write

PRELUDE = """
import os, sys
from cardsheet.errors import CardsheetError
from cardsheet.store.disk import create
from cardsheet.store.access import open_store
from cardsheet.store.backups import restore
from cardsheet.store.queue import QueueFile
from cardsheet.xlsx.edits import Patch, SetCell

def add(text):
    with open_store(book, write=True) as store:
        store.apply(Patch([SetCell("Blank", len(store.read().rows("Blank")) + 1, 1, text)]))

def die_at(step):
    "End with no cleaning up, just before or after the step-th call that touches the disk."
    names = {"open", "write", "flush", "fsync", "replace", "link", "unlink", "mkdir", "chmod"}
    def watch(frame, event, function):
        nonlocal step
        if event in ("c_call", "c_return") and function.__name__ in names:
            step -= "store" in str(frame.f_code) + str(frame.f_back.f_code)
            if step < 0:
                os._exit(9)
    sys.setprofile(watch)
"""
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, size limits or ordinary links")


def start(book, code):
    command = [
        sys.executable,
        "-c",
        f"{PRELUDE}import pathlib; book = pathlib.Path(sys.argv[1])\n{code}",
        book,
    ]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


def run(book, code):
    with start(book, code) as child:
        return child.communicate(timeout=120)[0], child.returncode


def kills(book, code):
    """Run `code` killed at each step in turn, until it gets to its end."""
    for step in itertools.count():
        with Child(f"{PRELUDE}def main():\n die_at({step}); {code}; os._exit(0)\nmain()", book=book) as child:
            status = child.exit_code()
        assert status in (0, 9)
        yield status == 0
        if status == 0:
            assert step > 8
            return


def leftovers(book):
    return [name for name in files(book.parent) if name.endswith(".tmp")]


def failing(number, **attributes):
    def fail(*arguments, **options):
        error = OSError(number, os.strerror(number))
        for name, value in attributes.items():
            setattr(error, name, value)
        raise error

    return fail


def test_a_kill_at_any_step_leaves_the_old_workbook_or_the_new(book):
    old = book.read_bytes()
    outcomes, littered = set(), False
    for finished in kills(book, "add('new')"):
        is_new = book.read_bytes() != old
        assert list(saved(book, "Blank").values) == ([("new",)] if is_new else [])
        assert all(backup.path.read_bytes() == old for backup in list_backups(book))
        outcomes.add((finished, is_new))
        littered |= bool(leftovers(book))
        book.write_bytes(old)
        for backup in all_copies(book):
            backup.path.unlink()
    assert outcomes == {(False, False), (False, True), (True, True)}
    assert littered
    assert not leftovers(book)


def test_a_kill_at_any_step_tears_no_queued_line(book):
    queue = QueueFile(book)
    queue.append("first")
    for finished in kills(book, "QueueFile(book).append('second')"):
        assert queue.entries() == ["first", "second"] or (not finished and queue.entries() == ["first"])
        queue.replace(["first"])


def test_a_kill_at_any_step_creates_all_or_nothing(tmp_path):
    path = tmp_path / "new.xlsx"
    for finished in kills(path, "create(book, b'x' * 99999)"):
        assert path.read_bytes() == b"x" * 99999 if path.exists() else not finished
        path.unlink(missing_ok=True)


def test_simultaneous_writers_all_land(book):
    code = "for n in range(5): add(f'{0} {{n}}'); QueueFile(book).append(f'{0} {{n}}')"
    with ThreadPoolExecutor(8) as pool:
        assert {status for _, status in pool.map(lambda n: run(book, code.format(n)), range(8))} == {0}
    wanted = [f"{writer} {n}" for writer in range(8) for n in range(5)]
    assert sorted(row[0] for row in saved(book, "Blank").values) == wanted
    assert sorted(QueueFile(book).entries()) == wanted


def test_the_lock_keeps_others_out_and_ends_with_its_process(book, monkeypatch):
    with start(
        book, "import time\nwith open_store(book, write=True): print(flush=True); time.sleep(600)"
    ) as child:
        try:
            child.stdout.readline()
            assert rows(book)[1][0] == "Leeds"
            with (
                monkeypatch.context() as patch,
                pytest.raises(CardsheetError, match="another cardsheet command"),
            ):
                patch.setattr(lock, "WAIT_SECONDS", 0.05)
                write(book, CARDS)
        finally:
            child.kill()
    write(book, CARDS)
    assert saved(book)["B3"].value == "AH 7S"


def test_threads_take_turns_too(book, monkeypatch):
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.05)
    with open_store(book, write=True), ThreadPoolExecutor(1) as pool:
        assert "another cardsheet command" in str(pool.submit(write, book, CARDS).exception())


def test_data_reaches_the_disk_before_it_takes_the_name(book, monkeypatch):
    old, flushed = book.read_bytes(), []
    monkeypatch.setattr(
        os, "fsync", lambda file: flushed.append((os.fstat(file).st_ino, book.read_bytes() == old))
    )
    write(book, CARDS)
    assert (book.stat().st_ino, True) in flushed
    assert os.name == "nt" or (book.parent.stat().st_ino, False) in flushed


@posix
@pytest.mark.parametrize(
    "code",
    ["add('new')", "QueueFile(book).append('x' * 9999)", "create(book.with_name('b.xlsx'), b'x' * 9999)"],
)
def test_a_write_that_runs_out_of_room(book, code):
    QueueFile(book).append("first")
    old = book.read_bytes()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    said, _ = run(book, f"{limit}\ntry: {code}\nexcept CardsheetError as error: print(error)")
    assert "the disk is full" in said
    assert (book.read_bytes(), QueueFile(book).entries()) == (old, ["first"])
    assert not leftovers(book)
    assert not book.with_name("b.xlsx").exists()


@pytest.mark.parametrize("call", ["fsync", "replace", "mkdir"])
@pytest.mark.parametrize(
    ("number", "words"),
    [
        (errno.ENOSPC, "disk is full"),
        (errno.EROFS, "read-only"),
        (errno.EACCES, "read-only"),
        (errno.EIO, "drive"),
    ],
)
def test_a_failing_disk_is_explained(book, monkeypatch, call, number, words):
    old = book.read_bytes()
    monkeypatch.setattr(os, call, failing(number))
    with pytest.raises(CardsheetError, match=words) as caught:
        write(book, CARDS)
    assert not isinstance(caught.value, InputError)
    assert book.name in str(caught.value)
    assert book.read_bytes() == old
    assert not leftovers(book)


def test_a_read_only_file_can_be_read_but_is_not_replaced(book):
    old = book.read_bytes()
    book.chmod(0o444)
    assert rows(book)[1][0] == "Leeds"
    for change in (lambda: write(book, CARDS), lambda: write_atomically(book, b"new")):
        with pytest.raises(CardsheetError, match="the file is read-only"):
            change()
    assert book.read_bytes() == old


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_windows_sharing_violation_is_retried_and_then_held(book, monkeypatch, refusals):
    replace, attempts = os.replace, itertools.count(1)

    def busy(source, target):
        refused = Path(target) == book and next(attempts) <= refusals
        (failing(errno.EACCES, winerror=32) if refused else replace)(source, target)

    monkeypatch.setattr(os, "replace", busy)
    if refusals == 2:
        write(book, CARDS)
    else:
        with pytest.raises(Held, match="in use by another program"):
            write(book, CARDS)
    assert saved(book)["B3"].value == ("AH 7S" if refusals == 2 else None)


@pytest.mark.parametrize("write", [False, True])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("none.xlsx", "no such"),
        ("no/none.xlsx", "no such"),
        ("x" * 300, "no such"),
        (".", "folder"),
        ("", "larger"),
    ],
)
def test_what_cannot_be_a_workbook(book, monkeypatch, name, words, write):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with (
        pytest.raises(WorkbookError, match=words),
        open_store(book.parent / (name or book.name), write=write),
    ):
        pass
    assert files(book.parent) == [book.name]


def test_a_patch_that_changes_nothing_writes_nothing(book):
    before = book.stat()
    with open_store(book, write=True) as store:
        store.read()
        store.apply(Patch([]))
    assert (book.stat().st_ino, book.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert not list_backups(book)


@posix
def test_modes_and_symbolic_links_are_kept(book, tmp_path):
    link = tmp_path / "link.xlsx"
    link.symlink_to(book)
    book.chmod(0o640)
    write(link, CARDS)
    QueueFile(link).append("entry")
    assert link.is_symlink()
    assert saved(book)["B3"].value == "AH 7S"
    assert {p.stat().st_mode & 0o777 for p in (book, list_backups(book)[0].path, QueueFile(book).path)} == {
        0o640
    }


def test_another_hard_link_keeps_the_old_contents(book, tmp_path):
    old, other = book.read_bytes(), tmp_path / "other.xlsx"
    other.hardlink_to(book)
    write(book, CARDS)
    assert (other.read_bytes(), saved(book)["B3"].value) == (old, "AH 7S")


@pytest.mark.parametrize("hard_links", [True, False])
def test_create_never_overwrites(tmp_path, monkeypatch, hard_links):
    path = tmp_path / "new.xlsx"
    if not hard_links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    create(path, b"first")
    with pytest.raises(InputError, match="already"):
        create(path, b"second")
    assert (files(tmp_path), path.read_bytes()) == (["new.xlsx"], b"first")

    raced = tmp_path / "raced.xlsx"
    monkeypatch.setattr(os, "fsync", lambda file: raced.write_bytes(b"theirs"))
    with pytest.raises(InputError, match="already"):
        create(raced, b"ours")
    assert raced.read_bytes() == b"theirs"


@pytest.mark.parametrize("make", [create, write_atomically])
def test_a_missing_folder_or_a_folder_is_bad_input(tmp_path, make):
    for path in (tmp_path / "no" / "out.csv", tmp_path):
        with pytest.raises(InputError):
            make(path, b"data")
    assert files(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "words"),
    [("a?b", "does not allow ?"), ("a:b", "allow :"), ("Con", "device"), ("é" * 130, "long")],
)
def test_a_name_that_windows_cannot_give_is_refused_for_what_it_is(tmp_path, monkeypatch, name, words):
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))
    for make in (check_new, lambda path: write_atomically(path, b"")):
        with pytest.raises(InputError, match=re.escape(words)):
            make(tmp_path / f"./{name}.xlsx")


def test_an_export_replaces_and_clears_only_old_leftovers(tmp_path):
    for name in (".cardsheet-old.tmp", ".cardsheet-busy.tmp", "mine.tmp", "out.csv"):
        (tmp_path / name).write_bytes(b"old")
        if "busy" not in name:
            os.utime(tmp_path / name, (1e9, 1e9))
    write_atomically(tmp_path / "out.csv", b"new")
    assert files(tmp_path) == [".cardsheet-busy.tmp", "mine.tmp", "out.csv"]
    assert disk.read_shared(tmp_path / "out.csv") == b"new"


def test_a_closed_workbook_needs_no_heavy_import_or_child_process(book):
    said, _ = run(book, "add('new'); print(*sys.modules)")
    assert "cardsheet.store.file" in said.split()
    assert not {"subprocess", "psutil", "xlwings", "openpyxl", "cardsheet.store.office.link"} & set(
        said.split()
    )
