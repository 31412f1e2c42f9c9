"""What the command-line tests share: where quadc is, and a test case with a scratch folder to run it in."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
QUADC = Path(os.environ.get("QUADC", ROOT / "build" / "quadc")).resolve()

# Compiled grammars are kept beside quadc, and not in the cache of whoever runs the tests.
os.environ["XDG_CACHE_HOME"] = str(QUADC.parent / "test-cache")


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
        if status is not None:
            self.assertEqual(done.returncode, status, f"quadc {words}:\n{done.stdout[-1000:]}{done.stderr[-2000:]}")
        return done
