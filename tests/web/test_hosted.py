"""The open workbook and its event streams, with no server."""

import asyncio
from unittest import mock

from cardsheet.play.touches import Tap
from cardsheet.play.workbook import OpenWorkbook
from cardsheet.web import hosted
from cardsheet.web.events import Broadcast
from tests.support.books import new_book, scores


def test_a_fault_that_nobody_expected_keeps_the_result_for_another_try(tmp_path):
    book = new_book(tmp_path)

    async def play():
        host = hosted.Hosted(OpenWorkbook(book), lambda: None)
        table = host.table
        with mock.patch.object(hosted, "record_shown", side_effect=KeyError("odd")):
            table.enter(table.places.named("ours"), Tap("1", "Ann", table.revisions.current), "2-1")
            host.moved()
            await host.saved()
        (row,) = table.rows.failed()
        assert "KeyError" in row.trouble.what and host.has_unsaved and scores(book) == {}
        table.try_again()
        host.moved()
        await host.close()
        assert not host.has_unsaved

    asyncio.run(play())
    assert scores(book) == {1: (2, 1)}


def test_a_slow_page_skips_to_the_latest_state():
    async def follow():
        broadcast, states, endings = Broadcast(), ["first"], [None]
        stream = broadcast.stream(lambda: states[-1], lambda: endings[-1])
        heard = [await anext(stream)]
        for state in ("second", "third"):
            states.append(state)
            broadcast.announce()
        heard.append(await anext(stream))
        endings.append("stopped")
        broadcast.announce()
        return [*heard, *[event async for event in stream]], broadcast.listeners

    shown = [f'event: show\ndata: "{state}"\n\n' for state in ("first", "third")]
    assert asyncio.run(follow()) == ([*shown, 'event: stopped\ndata: ""\n\n'], 0)
