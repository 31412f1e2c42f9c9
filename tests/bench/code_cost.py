"""The cost of RV64 code beside gcc's and clang's. All must print the same."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import QUADC, ROOT, geometric_mean, print_table

LIBRARY = "int getint(void);\nvoid putint(int);\nvoid putch(int);\n"
GCC = ["riscv64-linux-gnu-gcc"]
CLANG = ["clang", "--target=riscv64-linux-gnu", "-march=rv64gc", "-fno-addrsig"]
# SysY's integers wrap, and each float operation rounds on its own.
AS_SYSY = ["-S", "-fwrapv", "-ffp-contract=off", "-fno-pic", "-mcmodel=medany", "-fno-stack-protector"]
PEERS = {"gcc -O2": [*GCC, "-O2"], "gcc -O3": [*GCC, "-O3"], "clang -O2": [*CLANG, "-O2"]}
LEVELS = ("-O0", "-O1", "-O2")


def run(code: Path, size: str) -> tuple[str, int]:
    """What the code prints, and its cost."""
    done = subprocess.run([str(QUADC), "run", "--target=riscv64", "--stats", str(code)], input=size,
                          capture_output=True, text=True, check=True)
    return done.stdout, int(done.stderr.split("cost: ")[1].split()[0])


def costs_of(program: Path, folder: Path) -> list[int]:
    text = program.read_text()
    size = text.split("// input: ")[1].splitlines()[0]
    source, code = folder / "program.c", folder / "program.s"
    source.write_text(LIBRARY + text)
    commands = [[str(QUADC), level, str(program)] for level in LEVELS]
    commands += [[*peer, *AS_SYSY, str(source)] for peer in PEERS.values()]
    results = []
    for command in commands:
        subprocess.run([*command, "-o", str(code)], check=True)
        results.append(run(code, size))
    if len({output for output, _ in results}) != 1:
        raise RuntimeError(f"the compilers disagree on {program.name}: {results}")
    return [cost for _, cost in results]


def rows(folder: Path) -> Iterator[list[str]]:
    all_ratios = []
    for program in sorted((ROOT / "tests/bench/programs").glob("*.sy")):
        costs = costs_of(program, folder)
        best_peer = min(costs[len(LEVELS):])
        all_ratios.append([cost / best_peer for cost in costs])
        yield [program.stem, f"{best_peer:,}", *(f"{ratio:.2f}" for ratio in all_ratios[-1])]
    yield ["geometric mean", "", *(f"{geometric_mean(column):.2f}" for column in zip(*all_ratios))]


def main() -> None:
    names = [*(f"`quadc {level}`" for level in LEVELS), *(f"`{peer}`" for peer in PEERS)]
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        print_table(["Program", "Best peer's cost", *names], rows(Path(folder)))
