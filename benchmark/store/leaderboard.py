"""The leaderboard's cells, which ship with the package: scores, times and parameters, and no row of any dataset."""

import csv
import gzip
import hashlib
import io
import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from benchmark.metrics import METRICS, metrics_of
from benchmark.specs.records import CellId, Outcome, Record, Status
from benchmark.specs.setup import Setup
from benchmark.support.atomic import write_atomically
from benchmark.support.errors import require_format
from benchmark.support.naming import fingerprint
from benchmark.support.text import without_folders

FORMAT = 1
_PACKAGE = Path(__file__).parents[1]
# The wheel carries the folder inside the package.
FOLDER = _PACKAGE / "leaderboard" if (_PACKAGE / "leaderboard").is_dir() else _PACKAGE.parent / "results/leaderboard"
ABLATIONS = "ablations"
FOLDS, SETUPS = "folds.csv.gz", "setups.json.gz"
PLACE, COUNTS, TIMES = (
    ("seed", "repeat", "fold"),
    ("trials", "pruned_trials", "failed_trials"),
    ("fit", "tune"),
)
COLUMNS = (
    *("dataset", "model", "regime", "task", "protocol", "budget", *PLACE, "status", "reason", *METRICS),
    *(*(f"{step}_seconds" for step in TIMES), *COUNTS, "params", "test_rows", "setup"),
)


@dataclass(frozen=True)
class Leaderboard:
    records: list[Record]
    test_rows: dict[str, str]  # a hash of each cell's test rows, by its key
    version: str = ""  # the day of its last change, and a hash of its scores

    @classmethod
    def read(cls, folder: Path | None = None) -> Self:
        folder = folder or FOLDER
        if not (folder / SETUPS).exists():
            return cls([], {})
        stored = json.loads(gzip.decompress((folder / SETUPS).read_bytes()))
        require_format(folder / SETUPS, stored["format"], FORMAT)
        shared = {
            name: (CellId.from_json(each["id"]), Setup.from_json(each["setup"]), each["versions"])
            for name, each in stored["setups"].items()
        }
        records, test_rows = [], {}
        with gzip.open(folder / FOLDS, "rt", encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                records.append(_record(row, *shared[row["setup"]]))
                test_rows[records[-1].id.key] = row["test_rows"]
        return cls(records, test_rows, stored["version"])

    def with_cells(self, measured: list[Record]) -> Self:
        """They replace all that it has of their models on the same dataset, protocol and budget."""
        replaced = {_entry(record) for record in measured}
        kept = [record for record in self.records if _entry(record) not in replaced]
        test_rows = {r.id.key: _hash(r.predictions.rows) for r in measured if r.predictions}
        return replace(self, records=kept + measured, test_rows=self.test_rows | test_rows)

    def write(self, day: str, folder: Path | None = None) -> None:
        setups, rows = {}, []
        for record in self.records:
            shared = {
                "id": record.id.to_json() | dict.fromkeys(PLACE, 0),
                "setup": record.setup.to_json(),
                "versions": record.outcome.versions,
            }
            setups[name := fingerprint(shared)[:10]] = shared
            rows.append([*_fields(record), self.test_rows.get(record.id.key, ""), name])
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([COLUMNS, *sorted(rows, key=lambda row: row[:9])])
        version = f"{day}.{fingerprint(text.getvalue())[:6]}"
        header = json.dumps({"format": FORMAT, "version": version, "setups": setups}, sort_keys=True)
        for name, content in (FOLDS, text.getvalue()), (SETUPS, header):
            write_atomically((folder or FOLDER) / name, gzip.compress(content.encode(), mtime=0))

    def beside(self, measured: Iterable[Record]) -> tuple[list[Record], list[str]]:
        """Its cells with the data, folds, budget and objective of measured ones, and warnings where it has none."""
        runs: dict[tuple[object, ...], list[Record]] = defaultdict(list)
        for record in measured:
            if not record.setup.ablation and record.outcome.status == Status.OK:
                runs[_conditions(record)].append(record)
        stored: dict[tuple[object, ...], list[Record]] = defaultdict(list)
        for record in self.records:
            stored[_conditions(record)].append(record)
        models = {(str(r.id.model), r.id.model.fingerprint) for run in runs.values() for r in run}
        found, unmatched = [], defaultdict(list)
        for conditions, run in runs.items():
            if stored[conditions] and self._has_same_folds(stored[conditions], run):
                found += _joining(stored[conditions], run, models)
            else:
                first = run[0].id
                unmatched[f"protocol {first.protocol}, budget {first.budget}, seed {first.seed}"].append(first.dataset)
        warnings = [
            f"The leaderboard has no rows with the data and folds of {', '.join(map(str, datasets))} under {how}."
            for how, datasets in unmatched.items()
        ]
        return found, warnings

    def _has_same_folds(self, stored: list[Record], run: list[Record]) -> bool:
        """Another release of scikit-learn could split the same rows differently."""
        here = {(r.id.repeat, r.id.fold): _hash(r.predictions.rows) for r in run if r.predictions}
        there = [((r.id.repeat, r.id.fold), self.test_rows.get(r.id.key)) for r in stored]
        return all(here.get(fold, rows) == rows for fold, rows in there if rows)


def folder_of(name: str) -> Path:
    """The selectors, the cohorts and the ablations have a leaderboard of their own."""
    return FOLDER / name


def development_sets() -> dict[str, list[str]]:
    """By model: the datasets that its makers looked at while they designed it."""
    return {path.stem: path.read_text(encoding="utf-8").split() for path in sorted(FOLDER.glob("developed_on/*.txt"))}


def _entry(r: Record) -> tuple[object, ...]:
    return str(r.id.model), r.id.regime, str(r.id.dataset), r.id.task, r.id.protocol.name, r.id.budget.name


def _conditions(r: Record) -> tuple[object, ...]:
    """The budget's fingerprint covers the objective."""
    return r.id.task, r.id.dataset.fingerprint, r.id.protocol.fingerprint, r.id.budget.fingerprint, r.id.seed


def _joining(stored: list[Record], run: list[Record], models: set[tuple[str, str]]) -> list[Record]:
    """Under the run's names for its dataset, protocol and budget. A model that ran there keeps its measured cells."""
    first, ran = run[0].id, {r.id.model for r in run}
    joining = []
    for r in (r for r in stored if r.id.model not in ran):
        model = r.id.model
        if any(name == str(model) and other != model.fingerprint for name, other in models):
            model = replace(model, overrides="leaderboard")  # another model has its name
        cell = replace(first, model=model, repeat=r.id.repeat, fold=r.id.fold, grouped_fit=r.id.grouped_fit)
        joining.append(replace(r, id=cell, setup=replace(r.setup, dataset=run[0].setup.dataset)))
    return joining


def _hash(rows: np.ndarray) -> str:
    return hashlib.sha256(np.sort(rows).astype("<i8").tobytes()).hexdigest()[:8]


def _fields(r: Record) -> list[Any]:
    cell, outcome = r.id, r.outcome
    names = [cell.dataset, cell.model, cell.regime, cell.task, cell.protocol, cell.budget]
    seconds = dict(outcome.seconds)
    if "fit_processor" in seconds:  # its rows come from many runs, on machines under different loads
        seconds["fit"] = seconds["fit_processor"]
    scores = [r.scores.get(metric, math.nan) for metric in METRICS]
    return [
        *map(str, names),
        *(getattr(cell, name) for name in PLACE),
        str(outcome.status),
        without_folders(outcome.reason),
        *("" if math.isnan(score) else repr(score) for score in scores),  # in full, or ties would come undone
        *(f"{seconds[step]:.3g}" if step in seconds else "" for step in TIMES),
        *(getattr(outcome, name) for name in COUNTS),
        json.dumps(outcome.params, sort_keys=True),
    ]


def _record(row: Mapping[str, str], cell: CellId, setup: Setup, versions: dict[str, str]) -> Record:
    outcome = Outcome(
        Status(row["status"]),
        row["reason"],
        {} if row["params"] == "{}" else json.loads(row["params"]),
        trials=int(row["trials"]),
        pruned_trials=int(row["pruned_trials"]),
        failed_trials=int(row["failed_trials"]),
        seconds={step: float(row[f"{step}_seconds"]) for step in TIMES if row[f"{step}_seconds"]},
        versions=versions,
    )
    metrics = metrics_of(cell.task) if outcome.status == Status.OK else ()
    cell = replace(cell, seed=int(row["seed"]), repeat=int(row["repeat"]), fold=int(row["fold"]))
    return Record(cell, setup, outcome, shipped_scores={name: float(row.get(name) or "nan") for name in metrics})
