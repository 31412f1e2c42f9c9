"""The generated and the hand-written parsers, from text to syntax tree, on 10 MB of each language."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import QUADC, ROOT, print_table

SIZE = 10_000_000
MINIC_PIECE = """read limit;
total := 0;
repeat
    if limit - limit / 2 * 2 = 0 then total := total + limit * 3 else total := total - 1 end;
    limit := limit - 1
until limit < 1;
write total;
"""


def programs_in(language: str) -> str:
    """Those of the benchmark's programs that parse in the language, one after another."""
    def parses(path: Path) -> bool:
        return subprocess.run([QUADC, "--lang", language, "--emit=tree", path], capture_output=True).returncode == 0

    return "".join(path.read_text() for path in sorted((ROOT / "tests/bench/programs").glob("*.sy")) if parses(path))


def rows(source: Path) -> Iterator[list[str]]:
    for language in ("sysy", "minidecaf", "minic"):
        piece = MINIC_PIECE if language == "minic" else programs_in(language)
        source.write_text(piece * (SIZE // len(piece) + 1))
        table = subprocess.run([str(QUADC), "compare", "--lang", language, str(source)], capture_output=True, text=True,
                               check=True).stdout
        figures = {name: values for name, *values in re.findall(r"^(\D+?) +([\d.]+) +([\d.]+)$", table, re.MULTILINE)}
        for column, parser in enumerate(("generated", "hand-written")):
            yield [f"`{language}`, {parser}", f"{int(figures['steps: shifts, matches'][column]) / 1e6:.1f}",
                   f"{float(figures['speed, MB/s'][column]):.0f}",
                   f"{float(figures['peak memory, KiB'][column]) / 1024:.0f}",
                   figures["greatest stack depth"][column], figures["lines of source"][column]]


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        print_table(["Parser", "Million tokens", "MB/s", "Peak MiB", "Stack depth", "Lines of source"],
                    rows(Path(folder) / "large"))
