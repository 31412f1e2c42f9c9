"""The processor time of the grammar commands, with that of the Bison and Flex that they call."""

import tempfile
from pathlib import Path

from measure import QUADC, ROOT, cost, print_table

BISON_EXAMPLES = Path("/usr/share/doc/bison/examples")


def seconds(*words: object) -> float:
    return cost(QUADC, "grammar", *words).seconds


def main() -> None:
    grammar, scanner, program = ROOT / "grammar/sysy.y", ROOT / "grammar/sysy.l", ROOT / "docs/examples/sieve.sy"
    with tempfile.TemporaryDirectory() as folder:
        bison = cost("bison", grammar, "-o", Path(folder) / "sysy.cpp").seconds
    rows = [
        ("`check` on SysY", seconds("check", grammar)),
        ("`check` on the slowest of Bison's examples", max(seconds("check", y) for y in BISON_EXAMPLES.rglob("*.y*"))),
        ("`scan` of `sieve.sy`", seconds("scan", scanner, program)),
        ("`parse` of `sieve.sy`", seconds("parse", grammar, "--scanner", scanner, program)),
        ("`diff` of SysY with itself", seconds("diff", grammar, grammar)),
        ("Bison alone, making SysY's parser", bison),
    ]
    print_table(("Command", "Seconds"), ((name, f"{time:.2f}") for name, time in rows))
