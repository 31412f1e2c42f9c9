"""Runs the same mutated programs on quadc and on the real MARS or SPIM. The verdicts and outputs must be equal, and on
MARS the costs too. MIPS_MUTANTS sets how many programs there are, and MIPS_SEED the seed of the first."""

import collections
import os
import re
import subprocess
from pathlib import Path

import random_mips
from harness import QUADC, QuadcTest
from real_tools import MARS_JAR, needs_mars

FIRST_SEED = int(os.environ.get("MIPS_SEED", 0))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("MIPS_MUTANTS", 200)))
STEPS = 20000


class DifferentialTest(QuadcTest):
    def programs(self, is_mars):
        for seed in SEEDS:
            self.write(f"{seed}.s.in", random_mips.INPUT)
            yield self.write(f"{seed}.s", random_mips.program(seed, is_mars))

    def start(self, *command, seconds=600):
        return subprocess.run([str(word) for word in command], cwd=self.folder, input=random_mips.INPUT.encode(),
                              capture_output=True, timeout=seconds)

    def on_quadc(self, path, *words):
        """The verdict as RunMany.java words it, and the output."""
        done = self.start(QUADC, "run", path, "--stats", f"--max-steps={STEPS}", *words)
        errors = done.stderr.decode(errors="replace")
        cost = re.search(r"^FinalCycle: (\d+)$", errors, re.MULTILINE)
        self.assertTrue(cost or done.returncode == 1, f"{path.name}: {errors}")
        if "is not supported" in errors:
            return "unsupported", b""
        if not cost:
            return "refused", b""
        if "still running" in errors:
            return "endless", b""
        return "fault" if "error: " in errors else f"exit {done.returncode} {cost[1]}", done.stdout

    def check(self, verdicts, differences):
        counts = collections.Counter(verdict.split()[0] for verdict in verdicts)
        if "MIPS_MUTANTS" in os.environ:
            print(dict(counts), len(differences), "differences")
        self.assertFalse(differences, "\n".join(differences[:40]))
        self.assertGreater(counts["exit"], len(SEEDS) // 10)
        self.assertGreater(counts["refused"], len(SEEDS) // 10)
        self.assertLess(counts["unsupported"], len(SEEDS) / 20)

    @needs_mars
    def test_mars(self):
        paths = list(self.programs(is_mars=True))
        done = self.start("java", "-XX:+DisableExplicitGC", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8",
                          "-Djava.awt.headless=true", "-cp", MARS_JAR, Path(__file__).parent / "mars/RunMany.java",
                          STEPS, *[path.name for path in paths], seconds=3600)
        self.assertEqual(done.returncode, 0, done.stderr)
        verdicts, differences = [], []
        for path in paths:
            verdict = Path(f"{path}.result").read_text()
            theirs = verdict, b"" if verdict == "endless" else Path(f"{path}.out").read_bytes()
            ours = self.on_quadc(path, "--machine=mars")
            verdicts.append(ours[0])
            if ours != theirs and ours[0] != "unsupported":
                differences.append(f"{path.name}: {ours} but MARS gives {theirs}")
            elif ours[0].startswith("exit") and self.on_quadc(path)[0] == "refused":
                differences.append(f"{path.name}: MARS runs it, but plain `run` refuses it")
        self.check(verdicts, differences)

    def on_spim(self, path):
        """The exit status and the output, or nothing if SPIM complains of more than a constant's range."""
        try:
            done = self.start("spim", "-file", path, seconds=5)
        except subprocess.TimeoutExpired:
            return None
        output = done.stdout.split(b"exceptions.s\n", 1)[1]
        errors = re.sub(rb"spim: \(parser\) (immediate value|Shift distance).*\n(\t.*\n)*", b"", done.stderr)
        has_failed = errors or done.returncode < 0 or b"symbols are undefined" in output
        return None if has_failed else (done.returncode, output)

    def test_spim(self):
        verdicts, differences = [], []
        for path in self.programs(is_mars=False):
            verdict, output = self.on_quadc(path, "--machine=spim")
            verdicts.append(verdict)
            if verdict in ("unsupported", "endless") or not path.read_bytes().isascii():
                continue
            ours = (int(verdict.split()[1]), output) if verdict.startswith("exit") else None
            theirs = self.on_spim(path)
            # Debian 13's SPIM refuses a trap's constant that is out of range with status 255 and no message.
            if verdict == "refused" and theirs == (255, b""):
                continue
            if ours != theirs:
                differences.append(f"{path.name}: {verdict} {ours} but SPIM gives {theirs}")
            elif ours and self.on_quadc(path)[0] == "refused":
                differences.append(f"{path.name}: SPIM runs it, but plain `run` refuses it")
        self.check(verdicts, differences)
