"""How long the page of a 1,000-line program takes to write, and to open in Chromium."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from large_programs import many_functions
from measure import QUADC, cost, print_table


def seconds_in_chromium(page: Path) -> float:
    """By the clock, since a browser is many processes. The best of three."""
    command = ["chromium", "--headless", f"--user-data-dir={page.parent / 'profile'}",
               f"--screenshot={page.parent / 'page.png'}", page.as_uri()]
    if os.geteuid() == 0:
        command.append("--no-sandbox")  # without which Chromium refuses to start as root
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run(command, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="quadc-bench-") as folder:
        source, page, empty = (Path(folder) / name for name in ("large.sy", "large.html", "empty.html"))
        source.write_text(many_functions(1000))
        empty.write_text("<!doctype html>")
        writing = cost(QUADC, "explain", source, "-o", page)
        print_table(["Step", "Seconds"], [
            [f"writing the page, of {page.stat().st_size / 1e6:.1f} MB", f"{writing.seconds:.2f}"],
            ["starting Chromium and drawing the page", f"{seconds_in_chromium(page):.2f}"],
            ["starting Chromium alone", f"{seconds_in_chromium(empty):.2f}"],
        ])
