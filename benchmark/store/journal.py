"""A study's file: Optuna's journal, with one line for each trial that has ended. See docs/store.md."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import optuna
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna.trial import FrozenTrial

from benchmark.support.errors import require_format

FORMAT = 1
TRIAL = b'{"op_code":4,'  # how a trial's line begins


def stored_trials(path: Path) -> int:
    """A quick count, which needs no lock."""
    return path.read_bytes().count(TRIAL) if path.is_file() else 0


class Journal:
    """The caller holds its lock."""

    def __init__(self, path: Path, say: Callable[[str], None]) -> None:
        self._path = path
        lines = self._lines()
        whole = next((number for number, line in enumerate(lines) if not _is_whole(line)), len(lines))
        if whole < len(lines):
            self._keep(lines[:whole])
            say(f"{path} is damaged, so its study runs again from trial {stored_trials(path)}.")
        self._study = self._open()

    @property
    def trials(self) -> list[FrozenTrial]:
        return self._study.get_trials(deepcopy=False)

    def put(self, trial: FrozenTrial) -> None:
        """Any later trials go, since their suggestions rested on the one that this replaces."""
        if trial.number < len(self.trials):
            lines = self._lines()
            self._keep(lines[: [n for n, line in enumerate(lines) if line.startswith(TRIAL)][trial.number]])
            self._study = self._open()
        self._study.add_trial(trial)

    def _lines(self) -> list[bytes]:
        return self._path.read_bytes().splitlines(keepends=True) if self._path.exists() else []

    def _keep(self, first_lines: list[bytes]) -> None:
        os.truncate(self._path, sum(map(len, first_lines)))

    def _open(self) -> optuna.Study:
        storage = JournalStorage(_LockedFile(str(self._path)))
        study = optuna.create_study(storage=storage, study_name="study", direction="maximize", load_if_exists=True)
        if "format" not in study.user_attrs:
            study.set_user_attr("format", FORMAT)
        require_format(self._path, study.user_attrs["format"], FORMAT)
        return study


def _is_whole(line: bytes) -> bool:
    try:
        return line.endswith(b"\n") and "op_code" in json.loads(line)
    except (ValueError, TypeError):
        return False


class _LockedFile(JournalFileBackend):
    """Optuna's own appending takes a lock file, which would outlive a killed process and stall the next one.

    It also waits for the disk, which takes as long as a cheap trial. Trials that a power cut loses simply run again.
    """

    def append_logs(self, logs: list[dict[str, Any]]) -> None:
        with Path(self._file_path).open("ab") as file:
            file.write("".join(json.dumps(log, separators=(",", ":")) + "\n" for log in logs).encode())
