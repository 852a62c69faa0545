"""The top of a summary: who won, who went up and down, and the season in four numbers."""

from __future__ import annotations

from collections.abc import Iterator

from cardsheet.reports.model import Block, Figure, Figures, Note, Section
from cardsheet.season.model import Cup, League, Season, Zone
from cardsheet.season.stages.endings import final_of
from cardsheet.season.stats.statistics import Goals
from cardsheet.season.views import with_owner
from cardsheet.words import listed, percent, plural

_MOST_NAMED = 3


def headlines(season: Season, goals: Goals, *, every_figure: bool = False) -> Section:
    leagues, won = _titled_leagues(season), honours(season)
    leading = [figure for league in leagues if not league.champion and (figure := _leaders(league))]
    moving = [figure for league in leagues for figure in _moves(season, league)]
    blocks: list[Block] = [Figures("", tuple(won), honours=True)] if won else []
    blocks += [Figures("", tuple(figures)) for figures in (leading, _numbers(goals, every_figure)) if figures]
    if moving:
        blocks.append(Figures("Going up and going down" if len(moving) > 1 else "", tuple(moving)))
    return Section("At a glance", (*blocks, *_virtual(season)))


def honours(season: Season) -> list[Figure]:
    """The titles and cups that have been won."""
    cups = [cup for cup in season.cups.values() if not cup.competition.format.promotes]
    return list(filter(None, [*map(_champions, _titled_leagues(season)), *map(_cup_winners, cups)]))


def _titled_leagues(season: Season) -> list[League]:
    return [league for league in season.leagues.values() if not league.competition.is_group]


def _champions(league: League) -> Figure | None:
    if league.champion is None:
        return None
    return Figure(f"{league.competition.name} champions", with_owner(league.champion), _margin(league))


def _leaders(league: League) -> Figure | None:
    if not any(line.record.played for line in league.standings):
        return None
    top = [line.team.name for line in league.standings if line.position == 1]
    names = listed(top) if len(top) <= _MOST_NAMED else f"{len(top)} teams"
    points = plural(league.standings[0].record.points, "point")
    detail = _margin(league) if len(top) == 1 else f"Level on {points}"
    return Figure(f"Top of {league.competition.name}", names, detail)


def _margin(league: League) -> str:
    first, *others = [line for line in league.standings if not line.withdrawn] or league.standings
    told = f"{plural(first.record.points, 'point')} from {plural(first.record.played, 'match')}"
    if not others or first.basis:
        return f"{told}, {first.basis}" if first.basis else told
    if gap := first.record.points - others[0].record.points:
        return f"{told}, {gap:,} clear of {others[0].team.name}"
    return f"{told}, ahead of {others[0].team.name}" + (
        f" on {first.split_by.label}" if first.split_by else ""
    )


def _cup_winners(cup: Cup) -> Figure | None:
    if cup.champion is None:
        return None
    told = "; ".join(str(fixture) for fixture in final_of(cup) if fixture.result)
    return Figure(
        f"{cup.competition.name} winners", with_owner(cup.champion), f"Final: {told or 'a walkover'}"
    )


def _moves(season: Season, league: League) -> Iterator[Figure]:
    """Only places that are beyond doubt. The champions of a lower division go up with the rest."""
    if not league.complete:
        return
    doubtful = {
        team for due in season.lots_due if due.competition == league.competition for team in due.teams
    }
    name, up = league.competition.name, league.competition.rules.up
    rising = [line.team.name for line in league.standings[:up] if line.team not in doubtful]
    by_play_off = [team.name for team in season.play_off_winners(league)]
    falling = [s.team.name for s in league.standings if s.zone is Zone.RELEGATION and s.team not in doubtful]
    if rising or by_play_off:
        detail = f"{listed(by_play_off)} won the play-offs" if by_play_off else ""
        yield Figure(f"Promoted from {name}", listed([*rising, *by_play_off]), detail)
    if falling:
        yield Figure(f"Relegated from {name}", listed(falling))


def _virtual(season: Season) -> Iterator[Note]:
    played = season.played
    virtual = sum(fixture.match.virtual for fixture in played)
    if virtual == len(played):
        yield Note("Every match came from the virtual pack.")
    elif virtual:
        yield Note(f"{virtual:,} of {plural(len(played), 'match')} came from the virtual pack.")


def _numbers(goals: Goals, every_figure: bool) -> list[Figure]:
    if not goals.matches:
        return []
    times, blanks = max(goals.scores.values()), goals.scores[0, 0]
    commonest = ["{}-{}".format(*score) for score, count in goals.scores.items() if count == times]
    usual = []
    if every_figure or (times > 1 and len(commonest) == 1):
        usual = [Figure("Commonest score", commonest[0], plural(times, "time"))]
    elif times > 1 and len(commonest) == 2:
        usual = [Figure("Commonest scores", listed(commonest), f"{plural(times, 'time')} each")]
    return [
        Figure("Goals", f"{goals.total:,}", f"in {plural(goals.matches, 'match')}"),
        Figure("Goals a match", f"{goals.total / goals.matches:.2f}", "The real game has 2.74"),
        *usual,
        Figure("Goalless draws", f"{blanks:,}", f"{percent(blanks / goals.matches)} of matches"),
    ]
