"""Stands where the MiniDecaf course's check.sh expects a student's compiler, and hands the work to quadc."""

import argparse
import subprocess


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--input", required=True)
    parser.add_argument("--riscv", action="store_true")
    source = parser.parse_args().input
    return subprocess.run(["quadc", "--lang", "minidecaf", source, "-o", "-"]).returncode


if __name__ == "__main__":
    raise SystemExit(main())
