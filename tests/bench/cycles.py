"""The modelled cycles of quadc's RV64 code, beside those of gcc's and clang's. quadc's simulator runs all of it."""

import subprocess
import tempfile
from pathlib import Path

from kernel_set import AS_SYSY, Kernel, Run, print_comparison
from measure import QUADC

ARCHITECTURE = "-march=rv64gc_zba_zbb"
FOR_THE_CORE = ["-S", ARCHITECTURE, "-mtune=sifive-7-series", *AS_SYSY]
GCC = ["riscv64-linux-gnu-gcc", *FOR_THE_CORE]
CLANG = ["clang", "--target=riscv64-linux-gnu", "-fno-addrsig", *FOR_THE_CORE]
PEERS = {
    "gcc -O2": [*GCC, "-O2"],
    "gcc -O3 -funroll-loops": [*GCC, "-O3", "-funroll-loops"],
    "clang -O3": [*CLANG, "-O3"],
}


def simulate(code: Path, given: str) -> Run:
    """The time is in millions of cycles."""
    done = subprocess.run([QUADC, "run", "--target=riscv64", "--stats", code], input=given, capture_output=True,
                          text=True, check=True)
    figures = dict(line.split(": ") for line in done.stderr.splitlines())
    return Run(done.stdout, int(figures["cycles"]) / 1e6)


def runs_of(kernel: Kernel, folder: Path, given: str) -> list[Run]:
    source, code = folder / "kernel.c", folder / "kernel.s"
    source.write_text(kernel.as_c())
    commands = [[str(QUADC), "-O2", ARCHITECTURE, str(kernel.path)], *([*peer, str(source)] for peer in PEERS.values())]
    runs = []
    for command in commands:
        subprocess.run([*command, "-o", str(code)], check=True)
        runs.append(simulate(code, given))
    return runs


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        print_comparison("million cycles", list(PEERS),
                         lambda kernel: runs_of(kernel, Path(folder), kernel.comment("input for cycles")))
