"""Files need no lock here: the shell's own lets only one tab run Python."""

LOCK_EX = LOCK_NB = 0


def flock(_descriptor: int, _how: int) -> None:
    return
