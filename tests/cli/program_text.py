"""The pieces of program text and of input that several tests use."""

from collections.abc import Sequence

# The declarations at the head of a file of quadruples.
EXTERNS = "extern i32 $getint()\nextern void $putint(i32)\nextern void $putch(i32)\n"


def in_main(statements: str) -> str:
    return f"int main() {{ {statements} return 0; }}"


def input_of_cases(cases: Sequence[tuple[int, ...]]) -> str:
    """The number of cases, and then the numbers of each."""
    return f"{len(cases)} " + " ".join(str(number) for case in cases for number in case)


def place_of(mark: str, text: str) -> tuple[int, int]:
    """The line and the column of the character that marks where a message must point."""
    lines_before = text[:text.index(mark)].split("\n")
    return len(lines_before), len(lines_before[-1]) + 1
