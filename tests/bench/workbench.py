"""How long the workbench takes to update its views after an edit, by the clock, with a program of 200 lines."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from large_programs import many_functions
from measure import QUADC, ROOT, print_table


def main() -> None:
    environment = {"NODE_PATH": str(QUADC.parent / "node/node_modules"), **os.environ, "QUADC": str(QUADC)}
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        source = Path(folder) / "large.sy"
        source.write_text(many_functions(200))
        printed = subprocess.check_output(["node", ROOT / "tests/browser/workbench_times.js", source], env=environment)
    print_table(["After an edit to", "Milliseconds"], [[edit, f"{time:.0f}"] for edit, time in json.loads(printed)])
