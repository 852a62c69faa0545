"""Who may do what. Whatever serves the pages puts each request's role in `request.state.role`."""

from enum import IntEnum


class Role(IntEnum):
    """Each may do all that those below it may."""

    WATCH = 1
    PLAY = 2
    HOST = 3
