"""How time and memory grow when a program is ten times as long, for each shape of program and each level."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from large_programs import SHAPES
from measure import QUADC, Cost, cost_once, print_table

SMALL, LARGE = 10_000, 100_000
TRIALS = 3
LEVELS = ("-O0", "-O1", "-O2")


def mean_cost(source: Path, level: str, runs: int) -> Cost:
    costs = [cost_once([QUADC, level, source]) for _ in range(runs)]
    return Cost(statistics.mean(cost.seconds for cost in costs), costs[0].mebibytes)


def growth(small: Path, large: Path, level: str) -> str:
    """A trial of the small program is ten runs, so that both are timed for about as long and meet the same noise."""
    before = min(mean_cost(small, level, LARGE // SMALL) for _ in range(TRIALS))
    after = min(mean_cost(large, level, 1) for _ in range(TRIALS))
    slower, larger = after.seconds / before.seconds, after.mebibytes / before.mebibytes
    return f"{after.seconds:.1f} s (×{slower:.1f}), {after.mebibytes:.0f} MiB (×{larger:.1f})"


def rows(folder: Path) -> Iterator[list[str]]:
    small, large = folder / "small.sy", folder / "large.sy"
    for shape, program in SHAPES.items():
        small.write_text(program(SMALL))
        large.write_text(program(LARGE))
        yield [shape, *(growth(small, large, level) for level in LEVELS)]


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        print_table([f"{LARGE:,} (× the cost of {SMALL:,})", *(f"`{level}`" for level in LEVELS)], rows(Path(folder)))
