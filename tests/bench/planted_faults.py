"""For each of ten planted faults: how many of 200 generated programs show it, and how far a 300-line one shrinks."""

import json
import runpy
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import QUADC, ROOT, print_table, seconds_of_children

FAULTY_COMPILER = ROOT / "tests" / "cli" / "faulty_compiler.py"


def lines_in(program: Path) -> int:
    return program.read_text().count("\n")


def measure_fault(fault: str, target: str, folder: Path) -> list[object]:
    compiler = shlex.join([sys.executable, "-IS", str(FAULTY_COMPILER), str(QUADC), fault]) + " {input} {output}"
    judge = [str(QUADC), "judge", "--compiler", compiler, "--target", target, "--no-cost", "--max-steps", "5000000",
             "--timeout", "60", "--jobs", "1"]
    report = subprocess.run([*judge, "tests", "--json", "-"], cwd=folder, capture_output=True).stdout
    failing = [folder / "tests" / f"{case['name']}.sy" for case in json.loads(report)["cases"]
               if case["verdict"] in ("wrong answer", "crash", "time-out")]
    program = min(failing, key=lambda each: abs(lines_in(each) - 300))
    before = seconds_of_children()
    subprocess.run([*judge, str(program), "--reduce", "--give-up", "1800", "-o", fault], cwd=folder,
                   capture_output=True)
    seconds = seconds_of_children() - before
    return [fault, len(failing), lines_in(program), lines_in(folder / fault / program.name), f"{seconds:.0f}"]


def main() -> None:
    planted = runpy.run_path(str(FAULTY_COMPILER))
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        subprocess.run([QUADC, "generate", "--lang", "buaa2025", "--count", "200", "-o", "tests"], cwd=folder,
                       check=True)
        print_table(["Fault", "Programs that fail", "Lines before", "Lines after", "Seconds to reduce"],
                    (measure_fault(fault, planted["target_of"](fault), Path(folder)) for fault in planted["FAULTS"]))
