"""Runs quadc's code on the real tools that it is written for."""

import os
import subprocess
from pathlib import Path

MARS_JAR = os.environ.get("MARS_JAR") and str(Path(os.environ["MARS_JAR"]).resolve())


def output_of(*command, folder, stdin=""):
    done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, f"{command}:\n{done.stdout[-1000:]}{done.stderr[-2000:]}"
    return done.stdout


def on_spim(code, stdin=""):
    room = ["-stext", "4000000", "-sdata", "8000000", "-ldata", "16000000", "-lstack", "16000000"]
    printed = output_of("spim", *room, "-file", code, folder=code.parent, stdin=stdin)
    return printed.split("Loaded: ", 1)[1].split("\n", 1)[1]


def on_mars(code, stdin=""):
    return output_of("java", "-jar", MARS_JAR, "nc", code, folder=code.parent, stdin=stdin).removesuffix("\n")
