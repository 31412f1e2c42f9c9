"""The programs in kernels/, and what the benchmarks `cycles` and `host` share.

The kernels are held out: they measure the optimiser, so nobody should tune the optimiser on them. Set KERNELS to a list
of names to measure only those.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from measure import ROOT, print_table

FOLDER = ROOT / "tests/bench/kernels"
LIBRARY = "int getint(void);\nvoid putint(int);\nvoid putch(int);\n"
# SysY's integers wrap around, and each float operation is rounded by itself.
AS_SYSY = ["-fwrapv", "-ffp-contract=off", "-fno-pic", "-fno-stack-protector"]


@dataclass(frozen=True)
class Kernel:
    path: Path

    def comment(self, label: str) -> str:
        """The rest of the line that begins `// LABEL: `."""
        return self.path.read_text().split(f"// {label}: ")[1].splitlines()[0]

    def as_c(self) -> str:
        """In C, a `const int` cannot be the size of a global array, and a literal such as 0.5 is a double."""
        text = re.sub(r"(?m)^const int (.*);$", r"enum { \1 };", self.path.read_text())
        return LIBRARY + re.sub(r"\b\d+\.\d+\b", r"\g<0>f", text)


@dataclass(frozen=True)
class Run:
    output: str
    time: float


def chosen_kernels() -> list[Kernel]:
    paths = [FOLDER / f"{name}.sy" for name in os.environ.get("KERNELS", "").split()]
    return [Kernel(path) for path in paths or sorted(FOLDER.glob("*.sy"))]


def print_comparison(unit: str, peers: Sequence[str], runs_of: Callable[[Kernel], list[Run]]) -> None:
    """`runs_of` gives the run of quadc's code, and then that of each peer's. Times are divided by the best peer's."""
    def rows() -> Iterator[list[str]]:
        all_ratios = []
        for kernel in chosen_kernels():
            runs = runs_of(kernel)
            if len({run.output for run in runs}) != 1:
                raise RuntimeError(f"the compilers disagree on {kernel.path.name}: {runs}")
            best = min(run.time for run in runs[1:])
            all_ratios.append([run.time / best for run in runs])
            yield [f"`{kernel.path.stem}`", f"{best:.1f}", *(f"{ratio:.2f}" for ratio in all_ratios[-1])]
        columns = list(zip(*all_ratios))
        yield ["geometric mean", "", *(f"{geometric_mean(column):.2f}" for column in columns)]
        yield ["worst", "", *(f"{max(column):.2f}" for column in columns)]

    print_table(["Kernel", f"Best peer, {unit}", "`quadc -O2`", *(f"`{peer}`" for peer in peers)], rows())
