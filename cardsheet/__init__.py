"""Score football played with real cards, and keep the season in an Excel workbook.

The names in `__all__` are the public API. The packages inside this one are not, and may change.
"""

from typing import TYPE_CHECKING

from cardsheet.errors import CardsheetError, ConfirmationError, InputError

__version__ = "2.0.0"
__all__ = [
    "BackupRow",
    "CardsheetError",
    "ChangeRow",
    "ConfirmationError",
    "ForecastRow",
    "InputError",
    "LeaderRow",
    "MatchRow",
    "MeetingRow",
    "Odds",
    "OwnerRow",
    "PaymentRow",
    "Photo",
    "PokerReceipt",
    "PokerScore",
    "Receipt",
    "Score",
    "TableRow",
    "add",
    "adjust",
    "backups",
    "changes",
    "check",
    "clear",
    "close",
    "deal",
    "draw",
    "export",
    "fixtures",
    "forecast",
    "import_fixtures",
    "join",
    "link",
    "lots",
    "meetings",
    "new",
    "next_season",
    "odds",
    "owners",
    "poker_leaderboard",
    "poker_record",
    "poker_score",
    "poker_settle",
    "read_photo",
    "record",
    "record_all",
    "redo",
    "remove",
    "rename",
    "restore",
    "rules",
    "score",
    "set_owners",
    "sweepstake",
    "sync",
    "table",
    "undo",
    "unlink",
    "withdraw",
]

if TYPE_CHECKING:
    from cardsheet.actions.chances import ForecastRow, Odds
    from cardsheet.actions.photo import Photo
    from cardsheet.actions.poker.api import poker_leaderboard, poker_record, poker_score, poker_settle
    from cardsheet.actions.poker.rows import LeaderRow, PaymentRow, PokerReceipt, PokerScore
    from cardsheet.actions.public.mending import backups, changes, clear, redo, remove, rename, restore, undo
    from cardsheet.actions.public.questions import (
        check,
        export,
        fixtures,
        forecast,
        meetings,
        odds,
        owners,
        read_photo,
        score,
        table,
    )
    from cardsheet.actions.public.recording import (
        adjust,
        close,
        deal,
        draw,
        join,
        lots,
        record,
        record_all,
        rules,
        set_owners,
        sweepstake,
        sync,
        withdraw,
    )
    from cardsheet.actions.public.rows import (
        ChangeRow,
        MatchRow,
        MeetingRow,
        OwnerRow,
        Receipt,
        Score,
        TableRow,
    )
    from cardsheet.actions.public.starting import add, import_fixtures, link, new, next_season, unlink
    from cardsheet.actions.upkeep import BackupRow
else:

    def __getattr__(name: str) -> object:
        """The API is loaded when it is first used, so that each command loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'cardsheet' has no attribute {name!r}")
        from cardsheet.actions.public import mending, questions, recording, starting

        for module in (questions, starting, recording, mending):
            if hasattr(module, name):
                return getattr(module, name)
        from cardsheet.actions.poker import api as poker_api

        return getattr(poker_api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
