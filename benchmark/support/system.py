"""Settings of the whole process."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """At Python's threshold of 700 objects, the garbage collector takes a tenth of the time of imports and reports."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # or it goes through every library's objects once more


@contextmanager
def environment(variables: dict[str, str]) -> Iterator[None]:
    """For settings that a library takes only from there."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)
