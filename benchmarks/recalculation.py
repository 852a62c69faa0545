"""How long LibreOffice takes to work out the ready-made 2026 World Cup, with every match typed in."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from cardsheet.actions import pipeline
from tests.support import office
from tests.support.tournaments import play_out, type_in

READY_MADE = Path(__file__).parents[1] / "templates" / "world-cup-2026.xlsx"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(shutil.copy(READY_MADE, folder))
        season = pipeline.read(book).season
        type_in(book, season, play_out(season, Random(1)))
        seconds = []
        with office.LibreOffice(Path(folder)) as program, program.open(book) as window:
            for _ in range(5):
                started = time.perf_counter()
                window.recalculate()
                seconds.append(time.perf_counter() - started)
    print(f"\nWorld Cup 2026, every formula in LibreOffice: {statistics.median(seconds):.2f} s (target 1)")


if __name__ == "__main__":
    main()
