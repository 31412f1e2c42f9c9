"""What the command-line tests share: where quadc is, and a test case with a scratch folder to run it in.

Some systems have no SPIM, RISC-V compiler or qemu. There, a test is skipped from the point where it would start one of
them, whether it does so itself or through `QuadcTest.quadc`. Any other missing program makes the test fail.
"""

import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
QUADC = Path(os.environ.get("QUADC", ROOT / "build" / "quadc")).resolve()
QUADC_WORD = shlex.quote(str(QUADC))  # for a shell command

# Compiled grammars are kept beside quadc, and not in the cache of whoever runs the tests.
os.environ["XDG_CACHE_HOME"] = str(QUADC.parent / "test-cache")

OPTIONAL_TOOLS = ("spim", "riscv64-linux-gnu-gcc", "qemu-riscv64", "qemu-riscv32")
MISSING_TOOLS = [tool for tool in OPTIONAL_TOOLS if not shutil.which(tool)]


def skip_without_qemu() -> None:
    """For a test that has quadc run RISC-V code under qemu, but does not start it through `QuadcTest.quadc`."""
    for tool in MISSING_TOOLS:
        if tool != "spim":
            raise unittest.SkipTest(f"{tool} is not installed")


def skip_if_tool_is_missing(message: str) -> None:
    """Skips the test if quadc's message says that an optional tool is missing, and it really is."""
    for tool in MISSING_TOOLS:
        if f"{tool} is not installed" in message:
            raise unittest.SkipTest(f"{tool} is not installed")


def skip_before_starting_missing_tool(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "subprocess.Popen" and arguments[0] in MISSING_TOOLS:
        raise unittest.SkipTest(f"{arguments[0]} is not installed")


sys.addaudithook(skip_before_starting_missing_tool)


def run_program(*words: object, stdin: str = "", status: int | None = 0, timeout: float = 300,
                **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs a program, and checks its exit status unless `status` is None. Other options go to `subprocess.run`."""
    done = subprocess.run(list(map(str, words)), input=stdin, capture_output=True, encoding="utf-8", errors="replace",
                          timeout=timeout, **options)
    if "env" not in options:  # a test that sets the environment may hide the tool on purpose
        skip_if_tool_is_missing(done.stderr)
    if status is not None and done.returncode != status:
        raise AssertionError(f"the status is {done.returncode}, not {status}, after {done.args}:\n"
                             f"{done.stdout[-2000:]}{done.stderr[-3000:]}")
    return done


def with_on_path(folder: Path) -> dict[str, str]:
    """The environment, with that folder first on PATH."""
    return {**os.environ, "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def figures_in(report: str) -> dict[str, int]:
    """The whole numbers that `--stats` has printed, by name."""
    return {name: int(count) for name, count in re.findall(r"(?m)^([\w /]+): (\d+)$", report)}


class QuadcTest(unittest.TestCase):
    """Each test runs in `self.folder`, which starts empty."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="quadc-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def call(self, *words: object, **options: Any) -> subprocess.CompletedProcess[str]:
        """Runs any program in the test's folder. It takes the options of `run_program`."""
        return run_program(*words, **{"cwd": self.folder, **options})

    def quadc(self, *words: object, **options: Any) -> subprocess.CompletedProcess[str]:
        return self.call(QUADC, *words, **options)

    def assert_output(self, path: Path, stdin: str, expected: str, targets: Sequence[str],
                      levels: Sequence[Sequence[str]]) -> None:
        """The program must print that text on each target and at each level. A level is a list of options."""
        for target, level in itertools.product(targets, levels):
            with self.subTest(target=target, level=level):
                done = self.quadc("run", path, "--verify", "--target", target, *level, stdin=stdin)
                self.assertEqual(done.stdout, expected)
