"""Whole-process time and peak memory, each as a ratio to a baseline measured in the same run.

The baseline is what people write today: load the workbook with openpyxl, edit one cell, and save it.
Run it with `python benchmarks/run.py`, on macOS or Linux. docs/figures.md has the method and the figures.
"""

from __future__ import annotations

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

CARDSHEET = (sys.executable, "-m", "cardsheet")
BASELINE = (
    sys.executable,
    "-c",
    "import openpyxl; book = openpyxl.load_workbook('work.xlsx'); "
    "book['Matches']['G2'] = '2-1'; book.save('work.xlsx')",
)
RECORD = (*CARDSHEET, "record", "work.xlsx", "2D KC 7S J*H 9H AH 4C")
RECORD_TARGETS = {20: 0.45, 62: 0.25}
POKER_HANDS = 500, 5000
ROUNDS_LEFT = 4
LARGEST_LEAGUE = 200


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def once(command: Sequence[str], folder: Path) -> Cost:
    # An installed program has its bytecode, so no run here may be kept from caching it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{output.read().decode(errors='replace')}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def typical(runs: Sequence[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*runs, strict=True)))


def make_league(folder: Path, teams: int) -> None:
    (folder / "teams.txt").write_text("".join(f"Team {n}\n" for n in range(1, teams + 1)), encoding="utf-8")
    once((*CARDSHEET, "new", "empty.xlsx", "--teams", "teams.txt", "--seed", "1"), folder)


def prepare(folder: Path, teams: int) -> None:
    """A season of card codes with its last rounds still to play, and the same season as a CSV file."""
    make_league(folder, teams)
    deals = (
        "from random import Random; from cardsheet.cards import spell; "
        "from cardsheet.soccer.conditions import Conditions; from cardsheet.soccer.dealer import deal_match; "
        f"random = Random(1); count = {teams * (teams - 1) - ROUNDS_LEFT * teams // 2}; "
        "lines = [spell(deal_match(Conditions(), random).cards) for _ in range(count)]; "
        "print(*lines, sep='\\n', file=open('deals.txt', 'w'))"
    )
    once((sys.executable, "-c", deals), folder)
    shutil.copyfile(folder / "empty.xlsx", folder / "season.xlsx")
    once((*CARDSHEET, "record", "season.xlsx", "--from", "deals.txt"), folder)
    once((*CARDSHEET, "export", "season.xlsx", "season.csv"), folder)


def start_afresh(folder: Path, book: str = "season.xlsx") -> None:
    """Without its backups, the copy is not taken for a workbook that has gone back.

    A server that was killed may have left its last result in the queue.
    """
    (folder / "work.xlsx.pending.txt").unlink(missing_ok=True)
    shutil.rmtree(folder / ".cardsheet", ignore_errors=True)
    shutil.copyfile(folder / book, folder / "work.xlsx")


def measure(folder: Path, repeats: int) -> dict[str, Cost]:
    """Commands take turns, so that a busy moment falls on the baseline as much as on the rest."""
    commands = {
        "openpyxl baseline": BASELINE,
        "record": RECORD,
        "table": (*CARDSHEET, "table", "work.xlsx"),
        "new": (*CARDSHEET, "new", "made.xlsx", "--teams", "teams.txt"),
        "import": (*CARDSHEET, "import", "made.xlsx", "season.csv"),
        "export HTML": (*CARDSHEET, "export", "work.xlsx", "made.html"),
        "export PDF": (*CARDSHEET, "export", "work.xlsx", "made.pdf"),
        "export recap": (*CARDSHEET, "export", "work.xlsx", "made.png"),
        "forecast (whole season)": (*CARDSHEET, "forecast", "empty.xlsx", "--runs", "10000", "--seed", "1"),
    }
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(repeats):
        for name, command in commands.items():
            start_afresh(folder)
            for made in folder.glob("made.*"):
                made.unlink()
            costs[name].append(once(command, folder))
    return {name: typical(runs) for name, runs in costs.items()}


def report(teams: int, costs: dict[str, Cost], smallest: dict[str, Cost]) -> None:
    baseline = costs["openpyxl baseline"]
    print(f"\n{teams * (teams - 1):,} matches ({teams} teams)\n")
    print("| Command | Seconds | Ratio | Peak MB | Ratio | Growth in time |\n|---|--:|--:|--:|--:|--:|")
    for name, cost in costs.items():
        ratios = cost.seconds / baseline.seconds, cost.megabytes / baseline.megabytes
        print(
            f"| {name} | {cost.seconds:.2f} | {ratios[0]:.2f} | {cost.megabytes:.0f} | {ratios[1]:.2f} "
            f"| {cost.seconds / smallest[name].seconds:.1f} |"
        )
    if target := RECORD_TARGETS.get(teams):
        ratio = costs["record"].seconds / baseline.seconds
        print(f"\nrecord: {ratio:.2f} against a target of {target}, {'met' if ratio <= target else 'MISSED'}")


def report_inside(teams: int, folder: Path, baseline: Cost) -> None:
    """These run in this process, so they come last: a child's peak memory starts from its parent's."""
    import asyncio

    import app
    import forecasting
    import prompt

    print()
    for how, typing in (("typed in a second", 1.0), ("pasted", 0.0)):
        start_afresh(folder)
        waits = prompt.measure(folder / "work.xlsx", 30, typing)
        wait = statistics.median(waits)
        print(
            f"{teams} teams, {how}: play prompts again in {wait * 1000:.0f} ms "
            f"(slowest {max(waits) * 1000:.0f}), {wait / baseline.seconds:.2f} of the baseline"
        )
    start_afresh(folder)
    taps = asyncio.run(app.waits(folder / "work.xlsx", 12))
    print(
        f"{teams} teams, the app: a tap is answered in {taps.answer * 1000:.0f} ms "
        f"({taps.answer_while_saving * 1000:.0f} during a save) "
        f"and on a second screen in {taps.screen * 1000:.0f} ms; "
        f"saved in {taps.saved * 1000:.0f} ms, {taps.saved / baseline.seconds:.2f} of the baseline"
    )
    start_afresh(folder, "empty.xlsx")
    house = asyncio.run(app.full_house(folder / "work.xlsx"))
    print(
        f"{teams} teams, {app.PHONES} phones and {app.SCREENS} screens: {house.matches:,} matches "
        f"in {house.seconds:.0f} s, {house.wrong} lost or wrong, "
        f"taps answered in {house.answer * 1000:.0f} ms, "
        f"server at most {house.megabytes:.0f} MB"
    )
    sampled, dealt = forecasting.speed_up(folder / "empty.xlsx")
    print(f"{teams} teams: forecast is {dealt / sampled:.0f} times as fast as dealing through the engine")


def report_largest(folder: Path, baseline: Cost, repeats: int) -> None:
    """openpyxl takes minutes over a league this size, so the ratio is to the first league's baseline."""
    folder.mkdir()
    make_league(folder, LARGEST_LEAGUE)
    runs = []
    for _ in range(repeats):
        start_afresh(folder, "empty.xlsx")
        runs.append(once(RECORD, folder))
    cost = typical(runs)
    print(
        f"\nrecord, first result of {LARGEST_LEAGUE} teams: {cost.seconds:.2f} s, "
        f"{cost.seconds / baseline.seconds:.1f} of the first baseline, {cost.megabytes:.0f} MB"
    )


def report_real_competitions(folder: Path, repeats: int) -> None:
    """`record` in England with all but one division played, and the ready-made World Cup in LibreOffice."""
    folder.mkdir()
    once((*CARDSHEET, "new", "season.xlsx", "--template", "england", "--seed", "1"), folder)
    for competition in ("Championship", "League One", "League Two", "FA Cup"):
        once(
            (*CARDSHEET, "deal", "season.xlsx", "--all", "--competition", competition, "--seed", "1"), folder
        )
    runs: dict[tuple[str, ...], list[Cost]] = {BASELINE: [], (*RECORD, "--competition", "Premier"): []}
    for _ in range(repeats):
        for command, costs in runs.items():
            start_afresh(folder)
            costs.append(once(command, folder))
    baseline, record = (typical(costs).seconds for costs in runs.values())
    print(f"\nrecord in england: {record:.2f} s, {record / baseline:.2f} of its baseline (target 0.3)")
    subprocess.run(
        (sys.executable, "-m", "benchmarks.recalculation"), cwd=Path(__file__).parents[1], check=True
    )


def report_long_lived(folder: Path, repeats: int) -> None:
    """The same season with thirty behind it, and kept on a sheet of the user's own. It runs taps here."""
    import asyncio

    import app
    import long_lived

    long_lived.prepare(folder)
    runs: dict[tuple[str, tuple[str, ...]], list[Cost]] = {
        (book, command): []
        for book in ("season.xlsx", "history.xlsx", "linked.xlsx")
        for command in (RECORD, BASELINE)
    }
    for _ in range(repeats):
        for (book, command), costs in runs.items():
            start_afresh(folder, book)
            costs.append(once(command, folder))
    plain, plain_baseline, history, _, linked, linked_baseline = (typical(c).seconds for c in runs.values())
    taps = []
    for book in ("season.xlsx", "history.xlsx"):
        start_afresh(folder, book)
        taps.append(asyncio.run(app.waits(folder / "work.xlsx", 12)).answer)
    print(
        f"\nwith {long_lived.SEASONS} earlier seasons, record takes {history / plain:.2f} times as long, "
        f"and a tap {taps[1] / taps[0]:.2f} (target 1.3)\n"
        f"record in a linked workbook: {linked / linked_baseline:.2f} of its baseline, "
        f"against {plain / plain_baseline:.2f} unlinked (target 0.45)"
    )


def report_photograph(folder: Path) -> None:
    """The whole `read` command, on a drawn 12-megapixel picture of 28 cards."""
    rows = "2D KC 7S J* 9H AH 4C", "5C 2H 3S 9D AS QC 8H", "4H JS KD 8D 6C QD 7C", "AC 5H 9C AD 2C JH 10S"
    draw = (
        f"from tests.support.photos import scene; scene(*{rows}, side=4200).save(r'{folder / 'table.jpg'}')"
    )
    once((sys.executable, "-c", draw), Path(__file__).parents[1])
    cost = typical([once((*CARDSHEET, "read", "table.jpg"), folder) for _ in range(5)])
    print(f"\nread, 28 cards at 12 megapixels: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")


def report_poker(folder: Path, repeats: int) -> None:
    """It runs in this process too."""
    import asyncio

    import poker

    print("\n| Hands | Saved at the table | Then in the workbook | poker record |\n|--:|--:|--:|--:|")
    rows = []
    for hands in POKER_HANDS:
        poker.prepare(book := folder / f"poker {hands}.xlsx", hands)
        command = (*CARDSHEET, "poker", "record", book.name, poker.HAND)
        whole = typical([once(command, folder) for _ in range(repeats)])
        rows.append((*asyncio.run(poker.waits(book, repeats)), whole.seconds))
        print(f"| {hands:,} | {' | '.join(f'{seconds:.3f} s' for seconds in rows[-1])} |")
    print(f"| Ratio | {' | '.join(f'{large / small:.1f}' for small, large in zip(*rows, strict=True))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, nargs="+", default=list(RECORD_TARGETS))
    parser.add_argument("--repeats", type=int, default=7)
    options = parser.parse_args()
    print(
        platform.system(),
        platform.machine(),
        f"with {os.cpu_count()} cores, Python",
        platform.python_version(),
    )
    with tempfile.TemporaryDirectory() as scratch:
        folders = {teams: Path(scratch, str(teams)) for teams in options.teams}
        costs = {}
        for teams, folder in folders.items():
            folder.mkdir()
            prepare(folder, teams)
            costs[teams] = measure(folder, options.repeats)
            report(teams, costs[teams], costs[options.teams[0]])
        report_largest(Path(scratch, "largest"), costs[options.teams[0]]["openpyxl baseline"], 3)
        report_real_competitions(Path(scratch, "england"), options.repeats)
        report_photograph(Path(scratch))
        for teams, folder in folders.items():
            report_inside(teams, folder, costs[teams]["openpyxl baseline"])
        report_long_lived(folders[options.teams[0]], options.repeats)
        report_poker(Path(scratch), options.repeats)


if __name__ == "__main__":
    main()
