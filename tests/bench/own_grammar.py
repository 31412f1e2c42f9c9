"""The time from an edit of a grammar to a running program, and the time when nothing has changed."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from measure import QUADC, print_table, seconds_of_children


def timed_run(folder: Path) -> tuple[float, float]:
    """Seconds on the clock, since the parser and the scanner are compiled in parallel, and of processor time."""
    before, start = seconds_of_children(), time.perf_counter()
    subprocess.run([QUADC, "run", "--grammar", "mine.y", "example.mine"], cwd=folder, check=True,
                   stdout=subprocess.DEVNULL, env={**os.environ, "XDG_CACHE_HOME": str(folder / "cache")})
    return time.perf_counter() - start, seconds_of_children() - before


def measure(language: str) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "mine"
        like = [] if language == "new" else ["--like", language]
        subprocess.run([str(QUADC), "new", str(folder), *like], check=True, stdout=subprocess.DEVNULL)
        edited = timed_run(folder)  # an edit rebuilds as much as the first run does
        unchanged = min(timed_run(folder) for _ in range(5))
    return [language, *(f"{seconds:.2f}" for seconds in edited), *(f"{seconds * 1000:.0f}" for seconds in unchanged)]


def main() -> None:
    print_table(("Language", "After an edit, s", "Processor, s", "Unchanged, ms", "Processor, ms"),
                map(measure, ("new", "pl0", "sysy")))
