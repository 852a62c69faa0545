"""The formulas that every cup match shares: who plays it and where, and who goes through.

While a match is as cardsheet last read it, its stored result and Status show, whatever their spelling.
"""

from __future__ import annotations

from collections.abc import Iterable

from cardsheet.sheets.layout.area import Area
from cardsheet.sheets.layout.formula import Expr, F, cases, contains, flag, join, joined_by, look_up
from cardsheet.sheets.layout.ledger import Ledger
from cardsheet.sheets.workings.cards import CardValues, repeated
from cardsheet.sheets.workings.codes import NO_SCORE, goals_of, spelled_score, summable
from cardsheet.sheets.workings.messages import Message, Messages
from cardsheet.sheets.workings.names import TeamNames
from cardsheet.sheets.workings.ties import scoring as tie_scoring
from cardsheet.sheets.workings.ties.scoring import NO_PENS, Ending, TieScoring, lead
from cardsheet.soccer.conditions import Venue

SIDES = ("Home", "Away")
ENTRY = ("Cards", "Venue", "Handicap", "Carried", "Home id", "Away id")
"""All that a result rests on."""
SETTING = ("Home sent", "Away sent", "Home", "Away", "Wait")
"""All that its Status rests on besides."""


def _both(*parts: str) -> list[str]:
    return [f"{side} {part}" for part in parts for side in SIDES]


HEADERS = (
    *("Match", "Order", "Rule set", "Ending", "Away goals", "Second leg", "Has replay"),
    *(
        "Drawn",
        "Opener",
        "Fixed",
        "Neutral",
        "Hosts",
        "Withdrawn",
        *_both("from", "kept"),
        "Venue kept",
        "Handicap kept",
    ),
    *("Last cards", "Last entry", "Last setting", "Last score", "Last extra", "Last pens", "Last awarded"),
    *("Last status", "Last trouble", "Last winner", "Last due"),
    *(
        "Cards",
        "Pinned",
        *_both("slot", "seed"),
        "Swapped",
        *_both("sent", "due", "name"),
        *SIDES,
        *_both("id"),
    ),
    *("Venue due", "Handicap due", "Venue", "Handicap", "Carried"),
    *("Wait", "Same entry", "Same", "In hat", "Bar"),
    *tie_scoring.HEADERS,
    *("Fault", "Score", "Extra", "Pens", "Contested", *_both("score"), "Counted goals"),
    *("Walkover", "Winner", "Loser", "Due", "Trouble", "Status"),
)


def line_up(area: Area, matches: Ledger, names: TeamNames) -> dict[str, Expr]:
    """As `season.cups` has it: a played match keeps its teams, venue and handicap, and any other follows.

    Fresh cards in a played match are for whoever the bracket sends to it now.
    """
    own = area.own
    cards, pinned = own("Cards"), own("Pinned").eq(1)
    formulas = {
        "Cards": F.IFERROR(
            join(look_up(own("Match"), matches.entire("Match"), matches.entire("Cards")), ""), ""
        ),
        "Pinned": flag(F.AND(cards.ne(""), F.EXACT(cards, own("Last cards")))),
        "Swapped": _swapped(area),
    }
    swapped = own("Swapped").eq(1)
    for side, other in (SIDES, SIDES[::-1]):
        due, kept, name, shown = own(f"{side} due"), own(f"{side} kept"), own(f"{side} name"), own(side)
        formulas |= {
            f"{side} sent": own("Drawn") * F.IF(swapped, own(f"{other} slot"), own(f"{side} slot")),
            f"{side} due": F.IF(F.AND(pinned, kept > 0), kept, own(f"{side} sent")),
            f"{side} name": cases(
                (due > 0, names.name(due)),
                (swapped, join(own(f"{other} from"), "")),
                otherwise=join(own(f"{side} from"), ""),
            ),
            f"{side} id": F.IF(F.OR(shown.eq(""), F.EXACT(shown, name)), due, names.id_of(shown)),
        }
    home, away = own("Home id"), own("Away id")
    played = F.AND(cards.ne(""), home > 0, away > 0, home.eq(own("Home kept")), away.eq(own("Away kept")))
    neutral = F.AND(own("Neutral").eq(1), F.NOT(_is_hosting(area, home, away)))
    gap = names.tier(home) - names.tier(away)
    return formulas | {
        "Venue due": cases(
            (played, own("Venue kept")), (neutral, Venue.NEUTRAL.value), otherwise=Venue.HOME.value
        ),
        "Handicap due": cases(
            (played, join(own("Handicap kept"), "")),
            ((home * away).eq(0), ""),
            ((names.tier(home) * names.tier(away) * gap).eq(0), ""),
            otherwise=join(F.IF(gap > 0, "home -", "away -"), F.ABS(gap)),
        ),
    }


def _swapped(area: Area) -> Expr:
    """`cups.is_turned`, and the order that a played match keeps."""
    own = area.own
    first, second, first_seed, second_seed = map(own, _both("slot", "seed"))
    kept = F.AND(own("Cards").ne(""), first > 0, second > 0)
    by_seed = (second_seed < first_seed).ne(own("Ending").eq(Ending.SECOND_LEG))
    return cases(
        ((own("Opener") * own("Drawn")).eq(0), 0),
        (F.AND(kept, first.eq(own("Home kept")), second.eq(own("Away kept"))), 0),
        (F.AND(kept, first.eq(own("Away kept")), second.eq(own("Home kept"))), 1),
        (own("Fixed").eq(1), 0),
        (own("Neutral").eq(1), flag(_is_hosting(area, second, first))),
        otherwise=flag(F.AND(first_seed > 0, second_seed > 0, by_seed)),
    )


def team_list(teams: Iterable[int]) -> str:
    """Ids in one cell, for `_is_among` to search."""
    return "".join(f"# {team} #" for team in sorted(teams))


def _is_among(team: Expr, teams: Expr) -> Expr:
    return contains(teams, join(" ", team, " "))


def _is_hosting(area: Area, team: Expr, opponent: Expr) -> Expr:
    return F.AND(_is_among(team, area.own("Hosts")), F.NOT(_is_among(opponent, area.own("Hosts"))))


def result(area: Area, values: CardValues) -> dict[str, Expr]:
    own = area.own
    same_entry, score = own("Same entry").eq(1), own("Score")
    home, away = own("Home id"), own("Away id")
    retyped = F.OR(home.ne(own("Home due")), away.ne(own("Away due")))
    bar = cases(
        (F.AND(own("Drawn").eq(1), retyped), Message.UNSYNCED.code),
        ((home * away).eq(0), F.IF(own("Cards").eq(""), 0, Message.TEAMS_UNKNOWN.code)),
        (own("In hat").eq(0), Message.NOT_IN_HAT.code),
        (F.OR(own("Cards").eq(""), F.ISNUMBER(own("Carried"))), 0),
        (own("Second leg").eq(1), Message.EARLIER_MATCH.code),
        otherwise=Message.NO_REPLAY.code,
    )
    scored = F.AND(own("Tidied").ne(""), own("Fault").eq(0))

    def stored_or_typed(name: str, none: str | int) -> Expr:
        return cases((same_entry, own(f"Last {name}")), (scored, own(f"Typed {name}")), otherwise=none)

    awarded = F.IF(same_entry, own("Last awarded").eq(1), contains(own("Words"), "AWARDED"))
    return TieScoring(area, values).formulas(F.AND(own("Same entry").eq(0), own("Bar").eq(0))) | {
        "Same entry": flag(F.EXACT(joined_by("|", map(own, ENTRY)), own("Last entry"))),
        "Same": flag(F.AND(same_entry, F.EXACT(joined_by("|", map(own, SETTING)), own("Last setting")))),
        "Bar": F.IF(own("Same").eq(1), 0, bar),
        "Fault": F.IF(own("Tidied").eq(""), own("Bar"), F.IFERROR(own("Typed fault"), Message.UNSYNCED.code)),
        "Score": stored_or_typed("score", NO_SCORE),
        "Extra": stored_or_typed("extra", 0),
        "Pens": stored_or_typed("pens", NO_PENS),
        "Contested": flag(F.AND(F.ISNUMBER(score), F.NOT(awarded))),
        **{
            f"{side} score": F.IF(F.ISNUMBER(score), goals, "")
            for side, goals in zip(SIDES, goals_of(score), strict=True)
        },
        "Counted goals": F.IF(F.ISNUMBER(score), summable(own("Home score"), own("Away score")), 0),
        **_outcome(area),
    }


def _outcome(area: Area) -> dict[str, Expr]:
    own = area.own
    home, away, score, winner = own("Home id"), own("Away id"), own("Score"), own("Winner")
    home_gone, away_gone = (_is_among(team, own("Withdrawn")) for team in (home, away))
    home_pens, away_pens = goals_of(own("Pens"))
    ahead = lead(area, score) + F.IF(own("Pens") < 0, 0, home_pens - away_pens)
    known = F.AND(home > 0, away > 0, own("Cards").eq(""), own("Fault").eq(0))
    return {
        "Walkover": flag(F.AND(known, F.OR(home_gone, away_gone))),
        "Winner": cases(
            (own("Same entry").eq(1), own("Last winner")),
            (own("Walkover").eq(1), F.IF(home_gone, away, home)),
            (F.OR(F.NOT(F.ISNUMBER(score)), own("Ending").eq(Ending.SECOND_LEG)), 0),
            (ahead > 0, home),
            otherwise=F.IF(ahead < 0, away, 0),
        ),
        "Loser": F.IF(winner > 0, home + away - winner, 0),
        "Due": cases(
            (own("Same").eq(1), F.IF(own("Last due").eq(1), own("Order"), "")),
            (F.AND(known, own("Walkover").eq(0), F.ISNUMBER(own("Carried"))), own("Order")),
            otherwise="",
        ),
    }


def status(area: Area, matches: Ledger, messages: Messages) -> dict[str, Expr]:
    """`Trouble` is the `Message` for whatever holds the cup up at this match."""
    own = area.own
    same, score, pens = own("Same").eq(1), own("Score"), own("Pens")
    moved = F.OR(own("Home due").ne(own("Home sent")), own("Away due").ne(own("Away sent")))
    undecided = F.AND(F.ISNUMBER(score), own("Winner").eq(0))
    (home, away), (conceded, carried) = goals_of(score), goals_of(own("Carried"))
    ending = F.TRIM(
        join(F.IF(own("Extra").eq(1), "aet", ""), F.IF(pens < 0, "", join(" ", spelled_score(pens), " pens")))
    )
    aggregate = join(carried + home, "-", conceded + away, " on aggregate", F.IF(ending.eq(""), "", ", "))
    return {
        "Trouble": cases(
            (same, own("Last trouble")),
            (F.AND(own("Drawn").eq(1), moved), Message.MISPLACED.code),
            (own("Fault") > 0, own("Fault")),
            ((own("Home id") * own("Away id")).eq(0), own("Wait")),
            (
                F.AND(undecided, own("Ending").eq(Ending.REPLAY), own("Has replay").eq(0)),
                Message.REPLAY_DUE.code,
            ),
            otherwise=0,
        ),
        "Status": cases(
            (same, join(own("Last status"), "")),
            (own("Trouble") > 0, messages.words(own("Trouble"))),
            (own("Walkover").eq(1), Message.WALKOVER.value),
            (F.NOT(F.ISNUMBER(score)), ""),
            (
                repeated(own("Cards"), matches, F.MATCH(own("Match"), matches.entire("Match"), 0)),
                Message.REPEATED.value,
            ),
            otherwise=join(F.IF(own("Second leg").eq(1), aggregate, ""), ending),
        ),
    }
