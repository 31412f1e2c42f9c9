"""What the command-line tests share: where quadc is, and a test case with a scratch folder to run it in.

Some systems have no SPIM, RISC-V compiler or qemu. There, a test is skipped from the point where it would start one of
them, whether it does so itself or through `QuadcTest.quadc`. Any other missing program makes the test fail.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
QUADC = Path(os.environ.get("QUADC", ROOT / "build" / "quadc")).resolve()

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

    def quadc(self, *words: object, stdin: str = "", status: int | None = 0,
              **options: Any) -> subprocess.CompletedProcess[str]:
        """Runs quadc, and checks its exit status unless `status` is None."""
        options = {"cwd": self.folder, "timeout": 300, **options}
        done = subprocess.run([str(QUADC), *map(str, words)], input=stdin, capture_output=True, encoding="utf-8",
                              errors="replace", **options)
        if "env" not in options:  # a test that sets the environment may hide the tool on purpose
            skip_if_tool_is_missing(done.stderr)
        if status is not None:
            self.assertEqual(done.returncode, status, f"quadc {words}:\n{done.stdout[-1000:]}{done.stderr[-2000:]}")
        return done
