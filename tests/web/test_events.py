"""The event streams, with no server."""

import asyncio

from cardsheet.web.events import Broadcast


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
