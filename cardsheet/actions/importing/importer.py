"""Turning a file's rows into a season's facts."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from msgspec import structs

from cardsheet import names
from cardsheet.actions.importing import competitions, leagues, merge
from cardsheet.actions.importing.brackets import ImportedBracket
from cardsheet.actions.importing.filling import fill_in, was_filled
from cardsheet.actions.importing.job import Import, ImportState
from cardsheet.actions.importing.rounds import infer_rounds
from cardsheet.actions.importing.rules import closing_of, rules_of, with_decisions
from cardsheet.actions.importing.stages import NAMED_GROUP, CompetitionRows, knock_out_of, unlabelled_sections
from cardsheet.actions.importing.teams import check_teams
from cardsheet.actions.pipeline import Proposal
from cardsheet.competition.tiebreak import parse_tiebreak
from cardsheet.errors import CardsheetError, InputError, together
from cardsheet.importers.faults import ImportFault
from cardsheet.importers.fixtures.listed import ListedMatch
from cardsheet.importers.fixtures.sides import left_out
from cardsheet.season.advance import advance
from cardsheet.season.facts import Competition, Format, Kind, Match, next_key
from cardsheet.season.model import Season
from cardsheet.season.setup.draft import check_field, check_room
from cardsheet.season.setup.presets import Neutral, amended
from cardsheet.season.stages import scheduling
from cardsheet.season.stages.doubts import doubt_about
from cardsheet.soccer.conditions import Venue, parse_handicap
from cardsheet.words import listed, plural


class Importer(ImportState):
    def __init__(
        self, season: Season, job: Import, rows: Sequence[ListedMatch], dated_in_words: Collection[int] = ()
    ) -> None:
        super().__init__(season, job, rows, dated_in_words)
        self.leagues: dict[int, CompetitionRows] = {}
        self.unlinked: dict[int, CompetitionRows] = {}
        """The cups that have new matches, which are not in a bracket yet."""

    def proposal(self) -> Proposal:
        parts = list(competitions.by_competition(self.rows, self.job.competition))
        self.take_rows(parts)
        if not self.faults:
            self.link_cups()
            self.tell_of_rows_left_out(parts)
        season = advance(self.facts)
        old, new = self.before.facts.matches, season.facts.matches
        touched = sorted(self.sources.keys() & new.keys())
        # Only these are changed on purpose. Any other that a rule or a venue rescores needs confirming.
        entered = [n for n in touched if _entry(new[n]) != _entry(old.get(n))]
        updated = sum(_details(old[n]) != _details(new[n]) for n in (old.keys() & touched) - set(entered))
        self.verify(season, set(entered))
        if self.faults:
            raise together(self.faults)
        missing = self.finish_leagues(season)
        what = f"{plural(len(new.keys() - old.keys()), 'new fixture')} and {plural(len(entered), 'result')}"
        what += f" from {self.job.file.name}"
        what += f", and {plural(updated, 'updated fixture')}" if updated else ""
        what += f", and {plural(missing, 'missing fixture')}" if missing else ""
        what += f", with its own draw for {listed(self.redrawn)}" if self.redrawn else ""
        return Proposal(self.facts, what, entered)

    def take_rows(self, parts: Sequence[CompetitionRows]) -> None:
        """Each row fills in a fixture or becomes a new one, numbered in the file's order."""
        fresh: dict[str, Match] = {}
        is_neutral = self.venues.neutral_groups(parts, self.job.legs)
        for each in sorted(parts, key=lambda part: not part.rows):
            for found, part in self.destinations(each):
                competition = self.with_rules(found or self.new_competition(part, is_neutral=is_neutral))
                rows = [*part.rows, *part.waiting]
                if competition.id in self.before.facts.competitions:
                    rows = fill_in(self, competition, part)
                elif not self.job.fixtures_only:
                    self.facts = with_decisions(self.facts, competition, part.rows, self.sides)
                fresh |= self.new_matches(competition, rows)
                if competition.format.kind is Kind.LEAGUE:
                    self.leagues[competition.id] = part
                elif rows or self.can_be_linked(competition):
                    self.unlinked[competition.id] = part
        added = dict(
            enumerate((row for row in self.rows if row.where in fresh), next_key(self.facts.matches))
        )
        check_room(competitions=len(self.facts.competitions), matches=len(self.facts.matches) + len(added))
        self.sources |= added
        numbered = {number: structs.replace(fresh[row.where], number=number) for number, row in added.items()}
        self.facts = self.facts.changed(matches=numbered)
        growing = {match.competition for match in fresh.values()}
        for key, part in self.leagues.items():
            self.shape_league(self.facts.competitions[key], part, key in growing)

    def can_be_linked(self, cup: Competition) -> bool:
        """Whether an imported bracket has ties beside it, or lacks rounds that are to be filled in."""
        has_loose_ties = any(m.competition == cup.id and not m.link for m in self.facts.matches.values())
        return cup.format.imported and (has_loose_ties or (self.job.fill and cup.format.unfinished))

    def link_cups(self) -> None:
        old = self.before.facts.matches
        # A match that the workbook had already keeps its venue.
        rows = self.sources | {
            number: structs.replace(row, neutral=self.facts.matches[number].venue is Venue.NEUTRAL)
            for number, row in self.sources.items()
            if number in old and number in self.facts.matches
        }
        for key, part in self.unlinked.items():
            after = [league for league, its in self.leagues.items() if its.rows[0].where in part.follows]
            bracket = ImportedBracket(self.facts, key, rows, after, self.venues.last_rounds)
            self.facts = bracket.facts(fill=self.job.fill)
            self.assumed += bracket.notes

    def tell_of_rows_left_out(self, parts: Sequence[CompetitionRows]) -> None:
        """Those with a side still to be decided that are in no cup, or that nothing in their cup decides."""
        kept = {row.where for part in parts for row in part.waiting}
        kept -= {row.where for number, row in self.sources.items() if number not in self.facts.matches}
        if rows := [row for row in self.rows if any(row.open) and row.where not in kept]:
            self.assumed.insert(0, left_out(rows).at(self.job.file.name))

    def shape_league(self, league: Competition, part: CompetitionRows, has_grown: bool) -> None:
        """Settle how many legs it has, and move filled-in fixtures out of the way of real ones."""
        matches = scheduling.matches_of(self.facts, league)
        legs = self.job.legs or league.format.legs
        if league.format.imported and not (self.job.legs or league.rescheduled):
            legs = leagues.likely_legs(league, matches, part.is_stage) if has_grown else legs
            if legs == 1 and leagues.could_be_half(league, matches, part.is_stage):
                if self.job.fill:
                    legs = 2
                else:
                    self.assumed.append(leagues.taken_as_whole(league, matches))
        if part.is_phase and (league.format.imported or has_grown):
            games, legs = max(scheduling.shape_of(matches).games.values()), 1
            league = leagues.as_a_phase(league, games)
        league = leagues.with_format(league, legs=legs, imported=league.format.imported or has_grown)
        self.facts = self.facts.changed(competitions={league.id: league})
        old = self.before.facts.matches
        if was_filled(league) and any(match != old.get(match.number) for match in matches):
            self.facts = merge.with_rounds_renewed(self.facts, league, self.sources)

    def finish_leagues(self, season: Season) -> int:
        """Place each league among its stages, and fill it in if asked. Returns the fixtures added."""
        before = len(self.facts.matches)
        for key, part in self.leagues.items():
            table = season.leagues[key]
            is_whole = table.competition.format.imported and len(part.rows) == len(table.fixtures)
            sections = part.sections or (unlabelled_sections(part.rows) if is_whole else ())
            teams = [{self.teams[name] for name in section} for section in sections]
            league = leagues.placed(table, teams, [self.teams[name] for name in part.going_on])
            self.facts = self.facts.changed(competitions={key: league})
            if self.job.fill:
                self.facts = leagues.filled(self.facts, league, insist=bool(self.job.legs))
        return len(self.facts.matches) - before

    def doubts(self, season: Season) -> list[CardsheetError]:
        """Why each league that the file touched has no champion yet, and what was assumed of any other."""
        tables = [season.leagues[key] for key in self.leagues if key in season.leagues]
        doubts = [doubt_about(t.competition, t.fixtures, t.departed) for t in tables]
        return [doubt for doubt in (*doubts, *self.assumed) if doubt]

    def destinations(self, part: CompetitionRows) -> list[tuple[Competition | None, CompetitionRows]]:
        """The competition of that name; or, unless a name was asked for, those that have these teams."""
        self.facts = competitions.with_first_round_as_a_cup(self.facts, part, self.sides)
        found = competitions.called(self.facts, part)
        if found or part.apart or (self.job.competition and not part.is_group):
            return [(found, part)]
        # A knock-out's ties may follow from group results that are in the same file.
        season = advance(self.facts) if self.sources or part.kind is Kind.CUP else self.before
        return competitions.destinations(part, season, self.sides, self.leagues)

    def new_competition(self, part: CompetitionRows, *, is_neutral: bool) -> Competition:
        teams = len({team for row in part.rows for team in self.sides(row)})
        check_field(part.name or self.job.file.name, teams or 2)
        taken = {names.key(other.name) for other in self.facts.competitions.values()}
        is_league = part.kind is Kind.LEAGUE
        name = part.name or ("League" if is_league else "Cup")
        name = names.unused(
            knock_out_of(name) if part.name and names.key(name) in taken and not is_league else name, taken
        )
        if is_league and not (self.job.new_teams or part.rows[0].exported):
            check_teams(name, part.rows)
        format = Format(
            part.kind,
            neutral=int(is_league and (self.venues.neutral is Neutral.ALL or (is_neutral and part.is_group))),
            imported=is_league,
            preliminary=part.is_group and not NAMED_GROUP.search(part.name),
        )
        return Competition(
            next_key(self.facts.competitions),
            names.checked(name, "competition"),
            format.with_hosts(self.venues.hosts),
            rules_of(part, teams),
            closed=None if self.job.fixtures_only else closing_of(part.rows),
        )

    def with_rules(self, found: Competition) -> Competition:
        rules = amended(found.rules, self.venues.other_rules)
        if self.job.tiebreak:
            rules = structs.replace(rules, tiebreak=parse_tiebreak(self.job.tiebreak))
        found = structs.replace(found, rules=rules)
        self.facts = self.facts.changed(competitions={found.id: found})
        return found

    def new_matches(self, competition: Competition, rows: Sequence[ListedMatch]) -> dict[str, Match]:
        """By where each row is in the file. Those with no round are given rounds after all the others."""
        rounds = [m.round for m in self.facts.matches.values() if m.competition == competition.id]
        after = max((int(n) for n in (*rounds, *map(merge.round_label, rows)) if n.isdecimal()), default=0)
        unnumbered = [row for row in rows if not merge.round_label(row)]
        inferred = dict(zip(unnumbered, infer_rounds(unnumbered), strict=True))
        matches, format = {}, competition.format
        for row in rows:
            home, away = (
                None if is_open else self.teams[key].id
                for key, is_open in zip(row.keys, row.open, strict=True)
            )
            label = merge.round_label(row) or str(after + inferred[row])
            is_usual = format.kind is Kind.LEAGUE and format.neutral and not format.is_hosting(home, away)
            venue = Venue.NEUTRAL if (is_usual if row.neutral is None else row.neutral) else Venue.HOME
            try:
                if home and home == away:
                    raise InputError(
                        f"{self.facts.teams[home].name} cannot play itself.", "Correct one of the names."
                    )
                handicap = parse_handicap(row.handicap)
                matches[row.where] = Match(
                    0, competition.id, label, home, away, row.entry, venue, handicap, date=row.date
                )
            except InputError as error:
                self.faults.append(error.at(row.where))
        return matches

    def verify(self, season: Season, entered: Collection[int]) -> None:
        """Every entry must score, and agree with any goals beside it. Then it is spelled canonically."""
        problems = {problem.key: problem.error for problem in season.problems if problem.table == "matches"}
        tidied = {}
        for fixture in season.fixtures:
            row = self.sources.get(fixture.number)
            if row is None or not row.entry or row.entry != fixture.match.entry:
                continue
            result = fixture.result
            if result is None and fixture.number in problems:
                self.faults.append(problems[fixture.number].at(row.where))
            elif result and row.goals not in (None, (result.home, result.away)):
                what = f"the cards give {result}, but the goals say {'-'.join(map(str, row.goals or ()))}."
                hint = "Correct one of them, or name the house rules that it was played by."
                self.faults.append(
                    InputError(what, hint, where=row.where, kind=ImportFault.CARDS_AGAINST_GOALS)
                )
            elif result and fixture.number in entered:
                tidied[fixture.number] = structs.replace(fixture.match, entry=result.text)
        self.facts = season.facts.changed(matches=tidied)


def _entry(match: Match | None) -> tuple[object, ...]:
    return (match.entry, match.typed) if match else ("", None)


def _details(match: Match) -> tuple[object, ...]:
    return match.date, match.round, match.venue, match.handicap
