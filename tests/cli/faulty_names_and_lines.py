"""A compiler for BUAA's 2025 course with one fault that plain programs never show. It reads testfile.txt.

Usage: faulty_names_and_lines.py QUADC FAULT STAGE
"""

import os
import re
import sys


def star_skips_a_character(source):
    """After a star, the comment scanner takes one more character, and forgets that it may be a star too."""
    def without_comment(match):
        return " " + "\n" * match[0].count("\n") if match[0].startswith("/*") else match[0]

    return re.sub(r'"[^"\n]*"|//.*|/\*(?:[^*]|\*[^/])*(?:\*/|\*?\Z)', without_comment, source)


def carriage_return_ends_a_line(source):
    return source.replace("\r", "\n")


def colliding_labels(code):
    """A function's label is its bare name, and the compiler's own labels are L0, L1 and so on."""
    numbers: dict[str, int] = {}
    code = re.sub(r"\bL\d+_B\d+\b", lambda match: f"L{numbers.setdefault(match[0], len(numbers))}", code)
    return re.sub(r"\bf_(\w+)", r"\1", code)


def edit(name, change):
    with open(name, encoding="utf-8", newline="") as file:
        text = file.read()
    with open(name, "w", encoding="utf-8", newline="") as file:
        file.write(change(text))


def main(quadc, fault, stage):
    for source_fault in (star_skips_a_character, carriage_return_ends_a_line):
        if fault == source_fault.__name__:
            edit("testfile.txt", source_fault)
    status = os.spawnv(os.P_WAIT, quadc, [quadc, "course", "2025", "--stage", stage])
    if fault == colliding_labels.__name__ and status == 0:
        edit("mips.txt", colliding_labels)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
