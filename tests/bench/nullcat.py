"""Compiles equivalent programs with quadc and with javac, and compares the processor time that each takes."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import QUADC, ROOT, cost, print_table

sys.path.append(str(ROOT / "tests" / "cli"))
from nullcat_and_java import Pair, project  # noqa: E402

HELLO = Pair('fn main() { println "Hello" }\n',
             'class Main { public static void main(String[] args) { System.out.println("Hello"); } }\n')

# With its optimising compiler and parallel collector off, the JVM runs javac in the least processor time.
QUICK_JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]


def printed_by(*words: object) -> bytes:
    return subprocess.run(["java", *map(str, words)], check=True, capture_output=True).stdout


def row(files: dict[str, Pair], folder: Path) -> list[object]:
    for name, pair in files.items():
        (folder / f"{name}.sb").write_text(pair.nullcat)
        (folder / f"{name}.java").write_text(pair.java)
    ours = cost(QUADC, *sorted(folder.glob("*.sb")), "-o", folder / "app.jar")
    plain, quick = (cost(*javac, "-d", folder, *sorted(folder.glob("*.java"))) for javac in (["javac"], QUICK_JAVAC))
    if printed_by("-jar", folder / "app.jar") != printed_by("-cp", folder, "Main"):
        raise RuntimeError("the two programs print different things")
    lines = sum(pair.nullcat.count("\n") for pair in files.values())
    return [f"{lines:,}", f"{ours.seconds * 1000:.0f} ms", f"{ours.mebibytes:.0f} MiB",
            *(f"{peer.seconds:.2f} s ({peer.seconds / ours.seconds:.0f}×)" for peer in (plain, quick))]


def rows() -> Iterator[list[object]]:
    for files in [{"Main": HELLO}, *(project(range(parts), functions=10) for parts in (4, 44, 220))]:
        with tempfile.TemporaryDirectory() as folder:
            yield row(files, Path(folder))


def main() -> None:
    print_table(["Lines", "quadc", "Its memory", "javac", "javac, tuned to start quickly"], rows())
