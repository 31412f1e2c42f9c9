"""The simulators' speed: the MiniMachine beside a plain switch loop, and MIPS beside MARS, if MARS_JAR names it."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import QUADC, ROOT, cost, print_table

MINIC_PROGRAMS = {
    "collatz": """
        n := 1;
        repeat
            x := n;
            while 1 < x do
                if x / 2 * 2 = x then x := x / 2 else x := 3 * x + 1 end;
                steps := steps + 1
            end;
            n := n + 1
        until n = 100000;
        write steps""",
    "lattice": """
        repeat
            y := 0;
            repeat
                if x * x + y * y < 16000000 then inside := inside + 1 end;
                y := y + 1
            until y = 4000;
            x := x + 1
        until x = 4000;
        write inside""",
}

SYSY_PROGRAM = """
int items[1000];
int fibonacci(int n) { if (n < 2) return n; return fibonacci(n - 1) + fibonacci(n - 2); }
int main() {
    int round, i, j, sum = 0;
    for (round = 0; round < ROUNDS; round = round + 1) {
        for (i = 0; i < 1000; i = i + 1) {
            int item = (i * 7919 + round) % 1009;
            for (j = i; j > 0 && items[j - 1] > item; j = j - 1) items[j] = items[j - 1];
            items[j] = item;
        }
        sum = sum + items[round] + fibonacci(20 + round % 3);
    }
    putint(sum);
    putch(10);
    return 0;
}"""


def printed_by(*words: object) -> str:
    return subprocess.run(list(map(str, words)), check=True, text=True, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout


def compile_to(code: Path, source: Path, text: str, *options: str) -> Path:
    source.write_text(text)
    printed_by(QUADC, source, *options, "-o", code)
    return code


def row(name: str, report: str, ours: float, theirs: float) -> list[str]:
    millions = int(re.findall(r"instructions: (\d+)", report)[0]) / 1e6
    return [name, f"{millions:.0f}", f"{millions / ours:.0f}", f"{millions / theirs:.1f}", f"{theirs / ours:.1f}"]


def minimachine_rows() -> Iterator[list[str]]:
    printed_by("gcc", "-O2", "-fwrapv", ROOT / "tests/bench/plain_tm.c", "-o", "plain")
    for name, text in MINIC_PROGRAMS.items():
        for level in ("-O0", "-O2"):
            code = compile_to(Path("code.mm"), Path("source.min"), text, level)
            report = printed_by(QUADC, "run", "--stats", code)
            if report != printed_by("./plain", code):
                raise RuntimeError(f"the two machines disagree on {name}")
            yield row(f"{name} {level}", report, cost(QUADC, "run", code).seconds, cost("./plain", code).seconds)


def mips_rows(mars_jar: Path) -> Iterator[list[str]]:
    """Each simulator's time for a program that does nothing is left out, so that starting Java does not count."""
    mars = ("java", "-jar", mars_jar, "nc")
    Path("empty.s").write_text("nop\n")
    our_start, their_start = cost(QUADC, "run", "empty.s").seconds, cost(*mars, "empty.s").seconds
    for level, rounds in (("-O0", 4), ("-O2", 24)):
        text = SYSY_PROGRAM.replace("ROUNDS", str(rounds))
        code = compile_to(Path("code.s"), Path("source.sy"), text, "--target=mips", level)
        report = printed_by(QUADC, "run", "--stats", code)
        if report.split()[0] != printed_by(*mars, code).split()[0]:
            raise RuntimeError("the two machines disagree")
        yield row(f"sort and recurse {level}", report, cost(QUADC, "run", code).seconds - our_start,
                  cost(*mars, code).seconds - their_start)


def heading(machine: str, peer: str) -> list[str]:
    return [machine, "Million instructions", "quadc, million a second", f"{peer}, million a second", "Times as fast"]


def main() -> None:
    mars_jar = Path(os.environ["MARS_JAR"]).resolve() if "MARS_JAR" in os.environ else None
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as scratch:
        os.chdir(scratch)  # MARS leaves a file where it runs
        print_table(heading("MiniMachine program", "Plain switch"), minimachine_rows())
        print()
        if mars_jar:
            print_table(heading("MIPS program", "MARS"), mips_rows(mars_jar))
        else:
            print("MIPS is skipped: set MARS_JAR to a MARS jar.")
