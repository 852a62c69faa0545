"""Whole tournaments typed into a workbook, as someone with no cardsheet would, with the engine alongside."""

from msgspec import structs

from cardsheet.season.advance import advance
from cardsheet.season.facts import Ruling
from cardsheet.season.stages.draws import with_draw, with_lots
from cardsheet.soccer.conditions import spell_handicap
from cardsheet.soccer.dealer import deal_match
from cardsheet.soccer.entry import result_of
from tests.support.books import Sheet, editing, recalculated, stored_values

SHOWN = ("Home", "Away", "Home goals", "Away goals", "Venue", "Handicap")


def typed(game, random):
    """A deal in one of the spellings that the formulas promise to read."""

    def shortened(card, is_kick):
        if card.is_joker:
            return random.choice([card.code, card.code.replace("J*", "X")])
        if card.marked:
            return card.code
        spellings = [card.code, card.rank + card.colour, card.rank + card.suit.symbol]
        if card.rank.isdigit() and card.rank != "2":
            spellings += [card.code.replace("10", "T"), card.rank, "."]
        elif is_kick and card.rank != "J":
            spellings.append(card.rank)
        return random.choice(spellings)

    codes = [shortened(card, at >= len(game.events)) for at, card in enumerate(game.cards)]
    text = random.choice([" ", ", ", ",", "", "  ", ";", "/"]).join(codes)
    return random.choice([str.lower, str.upper, str.title])(text).replace("...", random.choice(["...", "…"]))


def _entry(fixture, random, scores):
    """Half of the ties are dealt until they go to penalties, if that is likely to happen at all."""
    if scores and not fixture.match.link:
        return random.choice(scores)
    tries = 40 if fixture.conditions.decider and random.random() < 0.5 else 1
    games = (deal_match(fixture.conditions, random) for _ in range(tries))
    game = next((game for game in games if game.kicks), None) or deal_match(fixture.conditions, random)
    return str(result_of(game)) if random.random() < 0.25 else typed(game, random)


def play_out(season, random, scores=()):
    """The finished season. With `scores`, league matches take only those, which makes for close tables."""
    while True:
        facts, due = season.facts, next((cup for cup in season.cups.values() if cup.draw_due), None)
        if ready := season.ready():
            entries = {f.number: structs.replace(f.match, entry=_entry(f, random, scores)) for f in ready}
            facts = facts.changed(matches=entries)
        elif season.lots_due:
            level = season.lots_due[0]
            facts = with_lots(facts, level, random.sample(level.teams, len(level.teams)))
        elif due:
            hat = [facts.teams[team] for team in due.draw_due.hat]
            facts = with_draw(facts, due, due.draw_due, random.sample(hat, len(hat)))
        else:
            return season
        season = advance(facts)


def type_in(book, before, after):
    """The cards, lots and draws that took the season from `before` to `after`."""
    with editing(book) as matches:
        rows = {row["Match"]: at for at, row in enumerate(matches.records(), 1)}
        for fixture in after.fixtures:
            was = before.facts.matches[fixture.number]
            if fixture.match.entry != was.entry:
                matches.set(rows[fixture.number], Cards=fixture.match.entry)
            if was.link and not was.link.drawn:
                matches.set(rows[fixture.number], Home=fixture.names[0], Away=fixture.names[1])
        decisions, facts = Sheet(matches.sheet.parent["Decisions"], "Points"), after.facts
        for lot in (d for key, d in facts.decisions.items() if key not in before.facts.decisions):
            competition, team = facts.competitions[lot.competition].name, facts.teams[lot.team].name
            decisions.set(
                lot.id, Competition=competition, Team=team, Decision=Ruling.LOTS.value, Place=lot.amount
            )


def true_rows(season):
    """What Matches should show, by match number."""
    return {
        f.number: (
            *f.names,
            *((f.result.home, f.result.away) if f.result else ("", "")),
            f.conditions.venue.value,
            spell_handicap(f.conditions.handicap),
        )
        for f in season.fixtures
    }


def plain(value):
    return "" if value is None else value


def shown_rows(workbook):
    records = Sheet(workbook["Matches"], "Cards").records()
    return {row["Match"]: tuple(plain(row[header]) for header in SHOWN) for row in records if row["Home"]}


def visible(sheet):
    """Every cell that has anything to see, by its address."""
    runs = [run for run in sheet.column_dimensions.values() if run.hidden]
    return {
        cell.coordinate: cell.value
        for row in sheet.iter_rows()
        for cell in row
        if cell.value not in (None, "") and not any(run.min <= cell.column <= run.max for run in runs)
    }


def worked_out(book):
    """Its visible sheets, as LibreOffice works them out from scratch."""
    return visible_sheets(recalculated(book))


def visible_sheets(book):
    return stored_values(book, lambda tab: tab.get("state", "visible") == "visible")
