"""The time of quadc's optimised LLVM code on this computer, beside that of gcc's and clang's code.

LLVM serves only as quadc's back end. The one pass of `opt` that runs is mem2reg, which converts variables to SSA form.
"""

import subprocess
import tempfile
from operator import attrgetter
from pathlib import Path

from kernel_set import AS_SYSY, Kernel, Run, print_comparison
from measure import QUADC, ROOT, seconds_of_children

PEERS = ("gcc -O3", "clang -O3")
ROUNDS = 5


def call(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True)


def build(kernel: Kernel, folder: Path) -> list[Path]:
    """The program that quadc makes, and then that of each peer."""
    source, code, in_ssa, compiled = (folder / name for name in ("kernel.c", "kernel.ll", "kernel.bc", "kernel.o"))
    programs: list[Path] = []

    def link() -> None:
        programs.append(folder / f"program{len(programs)}")
        call("gcc", "-no-pie", compiled, folder / "library.o", "-o", programs[-1])

    call(QUADC, "-O2", "--target=llvm", kernel.path, "-o", code)
    call("opt", "-passes=mem2reg", code, "-o", in_ssa)
    call("llc", "-O2", "-relocation-model=static", "-filetype=obj", in_ssa, "-o", compiled)
    link()
    source.write_text(kernel.as_c())
    for peer in PEERS:
        call(*peer.split(), *AS_SYSY, "-c", source, "-o", compiled)
        link()
    return programs


def run_once(program: Path, given: str) -> Run:
    """The time is processor time, in milliseconds."""
    before = seconds_of_children()
    done = subprocess.run([program], input=given, capture_output=True, text=True, check=True)
    return Run(done.stdout, 1000 * (seconds_of_children() - before))


def runs_of(kernel: Kernel, folder: Path, given: str) -> list[Run]:
    """The best run of each program. They take turns, so that a busy moment does not spoil all the runs of one."""
    call("gcc", "-O2", "-c", ROOT / "tests/bench/host_library.c", "-o", folder / "library.o")
    programs = build(kernel, folder)
    rounds = [[run_once(program, given) for program in programs] for _ in range(ROUNDS)]
    return [min(runs, key=attrgetter("time")) for runs in zip(*rounds)]


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        print_comparison("milliseconds", PEERS,
                         lambda kernel: runs_of(kernel, Path(folder), kernel.comment("input for the host")))
