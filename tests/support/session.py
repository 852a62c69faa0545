"""A session and its tables, driven with no front end. Its loop runs only while a test waits for something."""

import asyncio
import secrets

from cardsheet.play.revisions import Entry, Verb
from cardsheet.play.session import Session


async def inline(job):
    """A runner with no thread."""
    await asyncio.sleep(0)  # so that an answer which is ready goes out first
    return job()


class Opened:
    def __init__(self, book):
        self._loop = asyncio.Runner()
        self.wait = self._loop.run
        self.session = self.wait(Session.open(book, inline))

    def close(self):
        self._loop.close()

    def entry(self, table, do, seat="ours", **more):
        """As made by someone who can see the table as it is now."""
        verb, _, text = do.partition(" ")
        shown = {"target": table.target_at(seat), "seen": self.session.revision, "id": secrets.token_hex(8)}
        return Entry(Verb(verb), text, seat=seat, author=seat, **(shown | more))

    def obey(self, table, do, seat="ours"):
        """A refusal is raised, and anything that it finishes is saved."""
        self.wait(table.obey(self.entry(table, do, seat)))
        table.changed()
        self.wait(self.session.save_finished())
