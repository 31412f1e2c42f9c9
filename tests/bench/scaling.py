"""How time and memory grow when a program is ten times as long, for each shape of program and each level."""

import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import large_programs
from measure import QUADC, Cost, cost_once, print_table

FACTOR = 10
TRIALS = 3
LEVELS = ("-O0", "-O1", "-O2")


@dataclass(frozen=True)
class Shape:
    name: str
    program: Callable[[int], str]
    size: int = 100_000  # of the larger program
    suffix: str = ".sy"


COMPILED = (
    Shape("lines in many functions", large_programs.many_functions),
    Shape("lines in one function", large_programs.one_function),
    Shape("statements in one block", large_programs.many_statements),
    Shape("terms of a sum", large_programs.long_sum),
    Shape("`else if`s", large_programs.else_if_chain),
    Shape("live locals", large_programs.many_locals),
    Shape("one-line functions", large_programs.tiny_functions),
    Shape("`else if`s, each with its own variable", large_programs.else_if_variables, 50_000),
    Shape("guarded updates of locals in one loop", large_programs.guarded_updates, 20_000),
    Shape("guarded updates of globals in one loop", large_programs.guarded_globals, 20_000),
    Shape("`break`s in one loop", large_programs.many_breaks, 20_000),
    Shape("loops in a row", large_programs.loops_in_a_row, 20_000),
    Shape("nested loops", large_programs.nested_loops, 2_000),
    Shape("scattered `goto`s in MiniC", large_programs.scattered_gotos, 50_000, ".min"),
    Shape("overlapping `goto` loops in MiniC", large_programs.overlapping_gotos, 50_000, ".min"),
    Shape("blocks of Koopa", large_programs.koopa_blocks, suffix=".koopa"),
)
COMPARED = Shape("lines under `quadc compare`", large_programs.many_functions)
INHERITED = Shape("NullCat classes that each extend the one before", large_programs.inheritance_chain, 4_000, ".sb")


def mean_cost(words: Sequence[object], runs: int) -> Cost:
    costs = [cost_once([QUADC, *words]) for _ in range(runs)]
    return Cost(statistics.mean(cost.seconds for cost in costs), costs[0].mebibytes)


def growth(words: Sequence[object], small: Path, large: Path) -> str:
    """A trial of the small program is ten runs, so that both are timed for about as long and meet the same noise."""
    before = min(mean_cost([*words, small], FACTOR) for _ in range(TRIALS))
    after = min(mean_cost([*words, large], 1) for _ in range(TRIALS))
    slower, larger = after.seconds / before.seconds, after.mebibytes / before.mebibytes
    return f"{after.seconds:.1f} s (×{slower:.1f}), {after.mebibytes:.0f} MiB (×{larger:.1f})"


def row(folder: Path, shape: Shape, *commands: Sequence[object]) -> list[str]:
    small, large = folder / f"small{shape.suffix}", folder / f"large{shape.suffix}"
    small.write_text(shape.program(shape.size // FACTOR))
    large.write_text(shape.program(shape.size))
    return [f"{shape.size:,} {shape.name}", *(growth(words, small, large) for words in commands)]


def other_rows(folder: Path) -> Iterator[list[str]]:
    yield row(folder, COMPARED, ["compare"])
    yield row(folder, INHERITED, ["-o", folder / "classes.jar"])


def main() -> None:
    heading = "Program (× the cost of one a tenth as long)"
    compilations = [[level, "--target", "riscv64"] for level in LEVELS]
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as name:
        folder = Path(name)
        print_table([heading, *(f"`{level}`" for level in LEVELS)],
                    (row(folder, shape, *compilations) for shape in COMPILED))
        print()
        print_table([heading, "Cost"], other_rows(folder))
