"""What a worker does with a cell: load, split, tune, refit, predict, store."""

import contextlib
import threading
import time
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import psutil
from filelock import FileLock

from benchmark.data.dataset import Dataset
from benchmark.evaluation.caches import Memory, dataset_of
from benchmark.evaluation.fitting import Fitted
from benchmark.evaluation.fold import Fold
from benchmark.evaluation.in_blocks import fitted_once
from benchmark.evaluation.prepared import Prepared
from benchmark.evaluation.sharing import SharedFold
from benchmark.metrics import Predictions, all_scores, metric_named
from benchmark.specs.cell import Cell
from benchmark.specs.records import Importances, Outcome, Record, Status, now
from benchmark.specs.search_space import Parameters
from benchmark.specs.supervision import Failure, Supervision
from benchmark.splits import Split
from benchmark.store.cells import Store
from benchmark.support.errors import UserError, describe, writing
from benchmark.support.versions import used_by
from benchmark.tuning.study import AllTrialsFailed, Tuned, tune

MAX_WARNINGS = 20
MAX_IMPORTANCES = 300


def run_cell(cell: Cell, store: Store, supervision: Supervision | None = None) -> Record:
    """A model's failure becomes the cell's status. A failure of the data or the disk is raised."""
    supervision, dataset = supervision or Supervision(), dataset_of(cell)
    with contextlib.suppress(Exception):  # the first fit reports it
        cell.recipe.build({}, 0)  # so that imports count towards no fit's time
    require_unchanged_code(cell)
    predictions = importances = None
    with _PeakMemory() as memory, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            tuned = tuned_on(cell, dataset, store, supervision)
        except AllTrialsFailed as error:
            outcome = Outcome(error.status, f"every trial failed, the first with {error}")
        else:
            outcome, predictions, importances = _refit(cell, dataset, tuned, supervision)
    messages = dict.fromkeys(describe(w.message) for w in caught if isinstance(w.message, Warning))
    outcome = replace(
        outcome,
        peak_memory_mb=round(memory.peak / 2**20, 1),
        finished=now(),
        warnings=list(messages)[:MAX_WARNINGS],
        versions=used_by(cell.recipe.targets) | (_card() if cell.gpus else {}),
    )
    require_unchanged_code(cell)
    record = Record(cell.id, cell.setup, outcome, predictions, importances)
    store.write(record)
    return record


def require_unchanged_code(cell: Cell) -> None:
    """Or a worker that starts late would store the new code's results under the old code's key."""
    for file in cell.recipe.files:
        if file.has_changed:
            raise UserError(f"{file.path} changed during the run of {cell.id.model}. Start it again.")


def tuned_on(cell: Cell, dataset: Dataset, store: Store, supervision: Supervision) -> Tuned | None:
    if not cell.is_tuned:
        return None
    splits = cell.protocol.tuning_splits(dataset, cell.id.seed, cell.id.repeat, cell.id.fold)
    memory = Memory()
    shared: dict[bytes, SharedFold] = {}

    def prepared(split: Split) -> Fold:
        return Prepared(dataset, split, cell.recipe).for_model(cell.id.seed)

    def fit(params: Parameters, split: Split) -> Fitted:
        if not supervision.cache:
            return Fitted(cell.recipe, params, cell.id.seed, prepared(split))
        if (key := split.test.tobytes()) not in shared:
            shared[key] = SharedFold(lambda: prepared(split))
        return shared[key].fitted(cell.recipe, params, cell.id.seed, memory)

    journal = store.study_path(cell.id, cell.study_key)
    journal.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(journal.with_suffix(".lock")), writing(journal):
        return searched(cell, dataset, splits, fit, supervision, journal)


def searched(
    cell: Cell,
    dataset: Dataset,
    splits: list[Split],
    fit: Callable[[Parameters, Split], Fitted],
    supervision: Supervision,
    journal: Path | None = None,
) -> Tuned:
    """The cell's study on these splits. Without a journal it is not stored."""
    metric, own = metric_named(cell.objective), cell.own_objective
    if metric.compares_pairs:
        splits = [split for split in splits if dataset.problem.varies(dataset.y[split.test])]  # or it has no pairs
    elif cell.budget.pools_folds and not metric.share and dataset.classes:
        splits = [each for each in splits if np.isin(dataset.y[each.train], dataset.y[each.test]).all()]
    if not splits:
        lack = "a class; objective=balanced_accuracy needs none" if dataset.classes else "an event"
        reason = f"no {metric.title}, since each validation fold lacks {lack}"
        raise AllTrialsFailed(Failure(Status.FAILED, reason))
    tested = np.concatenate([dataset.y[split.test] for split in splits])
    if len(splits) == 1 and metric.is_loss:  # a lone fold of a few rows is judged by the spread of all
        tested = dataset.y[np.r_[splits[0].train, splits[0].test]]

    def score(params: Parameters, index: int) -> float:
        rows = splits[index].test
        fold = fit(params, splits[index]).tested(rows, dataset.y, metric.needs_probabilities or bool(own))
        if metric.needs_probabilities and fold.probabilities is None:
            raise ValueError(f"objective={cell.objective} needs probabilities, and the model gives none")
        if own:
            return own.score(fold, dataset.problem)
        if cell.budget.pools_folds and metric.share:
            return metric.share(fold, tested, len(splits) if len(splits) > 1 else len(tested) / len(rows))
        return metric.sign * metric.score(fold)

    known: dict[tuple[str, int], float] = {}

    def remembered(params: Parameters, index: int) -> float:
        """In a space of few settings, the sampler draws most of them many times."""
        if (key := (repr(params), index)) not in known:
            known[key] = score(params, index)
        return known[key]

    objective, perfect = remembered if supervision.cache else score, metric.sign * metric.perfect
    if cell.budget.pools_folds and metric.share and not metric.is_loss:
        perfect = len(splits)  # one fold may hold all of a class
    tuned = tune(objective, len(splits), cell.recipe, cell.budget, cell.study_scope, journal, supervision, perfect)
    return replace(tuned, score=metric.sign * tuned.score)


def _refit(
    cell: Cell, dataset: Dataset, tuned: Tuned | None, supervision: Supervision
) -> tuple[Outcome, Predictions | None, Importances | None]:
    outcome = Outcome(Status.OK)
    if tuned:
        outcome = replace(
            outcome,
            params=tuned.params,
            validation_score=tuned.score,
            trials=tuned.trials,
            pruned_trials=tuned.pruned_trials,
            failed_trials=tuned.failed_trials,
        )
    split = cell.protocol.outer_splits(dataset, cell.id.seed, cell.id.repeat)[cell.id.fold]
    supervision.begins(None)
    try:
        fitted = fitted_once(cell.recipe, outcome.params, cell.id.seed, dataset, split)
        fit_end = time.perf_counter()
        predictions = fitted.tested(split.test, dataset.y)
        predict_end = time.perf_counter()
        all_scores(predictions, dataset.task)
    except Exception as error:
        failure = supervision.failure(error)
        return replace(outcome, status=failure.status, reason=failure.reason), None, None
    seconds = {"tune": tuned.seconds if tuned else 0.0, **fitted.seconds, "predict": predict_end - fit_end}
    return replace(outcome, seconds=seconds), predictions, _importances(fitted, dataset)


def _importances(fitted: Fitted, dataset: Dataset) -> Importances | None:
    try:
        shares = fitted.importances()
    except Exception as error:  # the predictions are sound without them
        warnings.warn(f"No importances: {describe(error)}", stacklevel=1)
        return None
    if fitted.panel:  # so that a report can tell which columns were chosen
        shares = np.zeros(0) if shares is None else shares
        chosen = np.bincount(fitted.panel, minlength=dataset.X.shape[1]) / len(fitted.panel)
        shares = np.pad(shares, (0, len(chosen) - len(shares))) + 1e-9 * chosen if len(shares) else chosen
    if shares is None:
        return None
    top = np.argsort(-shares, kind="stable")[: min(MAX_IMPORTANCES, np.count_nonzero(shares))]
    return Importances(np.array([dataset.column_name(i) for i in top]), shares[top])


def _card() -> dict[str, str]:
    import torch

    return {"gpu": torch.cuda.get_device_name()} if torch.cuda.is_available() else {}


class _PeakMemory:
    """The worker's largest resident size. It is sampled: the kernel's peak also covers earlier cells."""

    def __enter__(self) -> Self:
        self.peak = 0
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        process = psutil.Process()
        while True:
            self.peak = max(self.peak, process.memory_info().rss)
            if self._done.wait(0.05):
                return
