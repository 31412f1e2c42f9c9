"""Runs quadc's code on the real tools that it is written for."""

import os
import unittest
from pathlib import Path

from harness import ROOT, run_program

MARS_JAR = os.environ.get("MARS_JAR") and str(Path(os.environ["MARS_JAR"]).resolve())
needs_mars = unittest.skipUnless(MARS_JAR, "MARS_JAR does not name the course's 2025 MARS")


def on_spim(code, stdin="", status=0):
    """What the program prints, without SPIM's own greeting."""
    room = ["-stext", "4000000", "-sdata", "8000000", "-ldata", "16000000", "-lstack", "16000000"]
    printed = run_program("spim", *room, "-file", code, cwd=code.parent, stdin=stdin, status=status).stdout
    return printed.split("Loaded: ", 1)[1].split("\n", 1)[1]


def on_mars(code, stdin=""):
    return run_program("java", "-jar", MARS_JAR, "nc", code, cwd=code.parent, stdin=stdin).stdout.removesuffix("\n")


def on_lli(code, stdin=""):
    return run_program("lli", "-extra-module", ROOT / "runtime/course_library.ll", code, stdin=stdin).stdout
