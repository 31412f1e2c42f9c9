"""The arithmetic of 32-bit integers, with which tests work out their expected results."""

INT_MIN = -(2**31)
INT_MAX = 2**31 - 1


def wrap(value: int) -> int:
    return (value - INT_MIN) % 2**32 + INT_MIN


def quotient(dividend: int, divisor: int) -> int:
    """It rounds toward zero, as in C. Python's own division rounds down."""
    return wrap(abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1))


def remainder(dividend: int, divisor: int) -> int:
    return wrap(dividend - quotient(dividend, divisor) * divisor)
