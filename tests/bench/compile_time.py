"""Compile time and peak memory for RV64, beside gcc and tcc on the same text."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from large_programs import many_functions
from measure import QUADC, Cost, cost, print_table

ROUNDS = 3


def best_costs(commands: dict[str, list[object]]) -> dict[str, Cost]:
    """The commands take turns, so that a slow period of a shared machine does not fall on only one of them."""
    rounds = [{name: cost(*words) for name, words in commands.items()} for _ in range(ROUNDS)]
    return {name: min(costs[name] for costs in rounds) for name in commands}


def rows(folder: Path) -> Iterator[list[str]]:
    source, output = folder / "large.c", folder / "large.s"
    for level, lines in (("-O0", 100_000), ("-O1", 20_000), ("-O2", 20_000)):
        source.write_text(many_functions(lines))
        commands: dict[str, list[object]] = {
            f"quadc {level}": [QUADC, level, source, "-o", output],
            f"gcc {level}": ["riscv64-linux-gnu-gcc", "-w", "-S", level, source, "-o", output],
        }
        if level == "-O0":
            commands["tcc"] = ["tcc", "-w", "-c", source, "-o", output]
        costs = best_costs(commands)
        ours = costs[f"quadc {level}"]
        for name, measured in costs.items():
            yield [f"`{name}`", f"{lines:,}", f"{measured.seconds:.3f}", f"{measured.seconds / ours.seconds:.2f}",
                   f"{measured.mebibytes:.0f}"]


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        print_table(["Compiler", "Lines", "Seconds", "Times quadc's", "Peak MiB"], rows(Path(folder)))
