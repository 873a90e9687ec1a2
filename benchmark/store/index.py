"""Which cells a run has found whole and flawless, so that later commands need not open them. See docs/store.md."""

import contextlib
import json
import os
from collections.abc import Iterable

from benchmark.specs.records import Record
from benchmark.store.cells import Store
from benchmark.support.atomic import write_atomically

FORMAT = 1
FILE = "index.json"


class Index:
    """Make it before reading any cell, so that it never vouches for a file that changed while it was read."""

    def __init__(self, store: Store) -> None:
        self._path = store.root / FILE
        self.states = _states(store)
        self.flawless = {key for key, state in self._stored().items() if state and self.states.get(key) == state}

    def add(self, records: Iterable[Record]) -> None:
        """Only those with predictions count. A leaderboard's row has none, and may have a failed cell's key."""
        found = {r.id.key for r in records if r.predictions and r.outcome.flawless} & self.states.keys()
        if not found <= self.flawless:
            self.flawless |= found
            cells = {key: self.states[key] for key in self.flawless}
            write_atomically(self._path, json.dumps({"format": FORMAT, "cells": cells}).encode())

    def _stored(self) -> dict[str, str]:
        """It only saves time, so one that cannot be used counts as empty."""
        try:
            stored = json.loads(self._path.read_bytes())
            return dict(stored["cells"]) if stored["format"] == FORMAT else {}
        except (OSError, ValueError, KeyError, TypeError):
            return {}


def drop_index(store: Store) -> None:
    """After damage was found, which a failing disk can cause without changing a file's size or times."""
    with contextlib.suppress(OSError):
        (store.root / FILE).unlink()


def _states(store: Store) -> dict[str, str]:
    """By key: the folder, sizes and times of a cell's files. Editing or copying a file changes its `st_ctime`."""
    states: dict[str, str] = {}
    for folder in store.root.glob("cells/*/*/"):
        place = f"{folder.parent.name}/{folder.name}"
        for file in sorted(os.scandir(folder), key=lambda file: file.name):
            with contextlib.suppress(FileNotFoundError):  # another run's temporary file
                key, _, kind = file.name.partition(".")
                stat = file.stat()
                states[key] = f"{states.get(key, place)} {kind} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"
    return states
