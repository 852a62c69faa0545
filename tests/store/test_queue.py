import pytest

from cardsheet.store.access import open_store
from cardsheet.store.queue import QueueFile
from tests.support.stores import files


def test_entries_come_back_in_order(book):
    lines = ['{"team": "東京"}', '{"note": "a\u2028b\x85c"}', '{"team": "東京"}']
    with open_store(book, write=True):
        for line in lines:
            QueueFile(book).append(line)
    assert QueueFile(book).entries() == lines
    assert QueueFile(book).path == book.with_name("Liga ñ.xlsx.pending.txt")


def test_an_empty_queue_is_no_file(book):
    queue = QueueFile(book)
    assert queue.entries() == []
    queue.replace([])
    assert files(book.parent) == [book.name]
    queue.replace(["a", "b"])
    queue.replace(["b"])
    assert queue.entries() == ["b"]
    queue.replace([])
    assert not queue.path.exists()


def test_a_queue_saved_by_notepad(book):
    queue = QueueFile(book)
    queue.path.write_bytes(b"\xef\xbb\xbfa\r\n\r\nb")
    queue.append("c")
    assert queue.entries() == ["a", "b", "c"]


def test_an_entry_is_one_line(book):
    with pytest.raises(ValueError, match="one line"):
        QueueFile(book).append("a\nb")
    assert QueueFile(book).entries() == []
