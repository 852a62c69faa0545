"""Every request carries one of three keys, first in a link and then in a cookie."""

from __future__ import annotations

import secrets
from collections.abc import Iterable

from msgspec import Struct

from cardsheet.web.roles import Role


def fresh_tv_code() -> str:
    """Six digits to type with a remote control, in place of the watchers' key. The guard limits guesses."""
    return f"{secrets.randbelow(10**6):06}"


class Keys(Struct, frozen=True):
    watch: str
    play: str
    host: str

    @classmethod
    def fresh(cls) -> Keys:
        return cls(*(secrets.token_urlsafe(16) for _ in Role))

    def of(self, role: Role) -> str:
        return {Role.WATCH: self.watch, Role.PLAY: self.play, Role.HOST: self.host}[role]

    def role_of(self, offered: Iterable[str]) -> Role | None:
        """The most that any of these keys allows."""
        opened = (
            r for key in offered for r in Role if secrets.compare_digest(key.encode(), self.of(r).encode())
        )
        return max(opened, default=None)
