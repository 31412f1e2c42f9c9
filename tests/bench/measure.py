"""What the benchmarks share: where quadc is, the cost of a command, and a table that can be pasted into the manual."""

import os
import resource
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUADC = Path(os.environ.get("QUADC", ROOT / "build" / "quadc")).resolve()


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float  # of processor time, which a busy machine disturbs less than the clock's
    mebibytes: float  # the peak resident size


def cost_once(words: Sequence[object]) -> Cost:
    # GNU time starts the command, because a direct child of Python would inherit Python's peak memory.
    command = ["time", "--format=%M", *map(str, words)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True) as process:
        assert process.stderr
        said = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{command} failed:\n{said}")
    return Cost(usage.ru_utime + usage.ru_stime, int(said.split()[-1]) / 1024)


def cost(*words: object) -> Cost:
    """The best of three runs of a command, or its one run if that takes over two seconds."""
    first = cost_once(words)
    return first if first.seconds > 2 else min(first, cost_once(words), cost_once(words))


def seconds_of_children() -> float:
    """The processor time of all the child processes that have ended so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, each row as soon as it is measured."""
    print("| " + " | ".join(heading) + " |\n| --- |" + " ---: |" * (len(heading) - 1))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
