"""For tests that start a process and watch what becomes of it."""

import time
from collections.abc import Callable
from typing import Any

from harness import run_program


def eventually(condition: Callable[[], Any], seconds: float = 120) -> Any:
    """Waits until the condition gives a true value, and returns that value. The test fails if it never does."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("the expected state was never reached")
        time.sleep(0.02)
    return result


def is_running(process: int) -> bool:
    """A process that has ended, but whose parent has not yet waited for it, has the state Z."""
    state = run_program("ps", "-o", "stat=", "-p", process, status=None).stdout
    return state.strip()[:1] not in ("", "Z")
