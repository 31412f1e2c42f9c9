"""The speed of the RISC-V simulator beside qemu's, on the programs in programs/."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import QUADC, ROOT, cost, print_table


def seconds(code: Path, given: str, *options: str) -> float:
    with_input = ("sh", "-c", 'given=$1; shift; echo "$given" | "$@"', "sh", given)
    return cost(*with_input, QUADC, "run", "--target=riscv64", code, *options).seconds


def rows(folder: Path) -> Iterator[list[str]]:
    """Each machine's time for a program that does nothing is left out, so that assembling and linking do not count."""
    code = folder / "code.s"
    code.write_text(".globl main\nmain: li a0, 0\nret\n")
    our_start, their_start = seconds(code, "", "--machine=built-in"), seconds(code, "")
    for program in sorted((ROOT / "tests/bench/programs").glob("*.sy")):
        given = program.read_text().split("// input: ")[1].splitlines()[0]
        subprocess.run([QUADC, program, "--target=riscv64", "-O0", "-o", code], check=True)
        plain = [str(QUADC), "run", "--target=riscv64", str(code)]
        runs = [subprocess.run(command, input=given, capture_output=True, text=True, check=True)
                for command in ([*plain, "--stats"], plain)]
        if runs[0].stdout != runs[1].stdout:
            raise RuntimeError(f"the two machines disagree on {program.name}")
        millions = int(runs[0].stderr.split("instructions: ")[1].split()[0]) / 1e6
        ours = seconds(code, given, "--machine=built-in") - our_start
        theirs = max(seconds(code, given) - their_start, 0.001)
        yield [program.stem, f"{millions:.0f}", f"{millions / ours:.0f}", f"{millions / theirs:.0f}",
               f"{ours / theirs:.1f}"]


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as scratch:
        print_table(["Program, at -O0", "Million instructions", "quadc, million a second", "qemu, million a second",
                     "Times as slow"], rows(Path(scratch)))
