"""The kinds of error about a linked sheet whose remedy a front end words."""

from cardsheet.errors import ErrorKind


class LinkFault(ErrorKind):
    BOTH_CHANGED = "both-changed"
    NOWHERE_FOR_RESULTS = "nowhere-for-results"
