"""How time and memory grow when a program is ten times as long, for each shape of program and each level."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from large_programs import SHAPES
from measure import QUADC, cost, print_table

SMALL, LARGE = 10_000, 100_000


def rows(folder: Path) -> Iterator[list[str]]:
    for shape, program in SHAPES.items():
        (folder / "small.sy").write_text(program(SMALL))
        (folder / "large.sy").write_text(program(LARGE))
        for level in ("-O0", "-O1", "-O2"):
            small, large = cost(QUADC, level, folder / "small.sy"), cost(QUADC, level, folder / "large.sy")
            yield [shape, f"`{level}`", f"{large.seconds:.2f}", f"{large.mebibytes:.0f}",
                   f"{large.seconds / small.seconds:.1f}", f"{large.mebibytes / small.mebibytes:.1f}"]


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        print_table([f"{LARGE:,}", "Level", "Seconds", "Peak MiB", f"Time over that of {SMALL:,}", "Memory likewise"],
                    rows(Path(folder)))
