"""Tuning one model on all rows, and refitting it."""

import random
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmark.checks.panels import MARKERS
from benchmark.data.dataset import Dataset
from benchmark.data.user.table import Table, tidy
from benchmark.data.user.user_file import READING_KEYS, table_file
from benchmark.evaluation.fitting import Fitted
from benchmark.evaluation.fold import Fold
from benchmark.evaluation.markers import markers_of
from benchmark.evaluation.one_cell import tuned_on
from benchmark.evaluation.panels import ranked_columns
from benchmark.evaluation.predictor import Predictor
from benchmark.evaluation.prepared import Prepared
from benchmark.final.familiarity import TrainingRows
from benchmark.final.kept_rows import holds_rows
from benchmark.final.saved import About, SavedModel
from benchmark.final.threshold import Threshold
from benchmark.specs.cell import Cell
from benchmark.specs.final_options import FinalOptions
from benchmark.specs.search_space import Parameters
from benchmark.specs.setup import USER_FILE, DatasetInfo
from benchmark.specs.supervision import Supervision
from benchmark.splits import Split
from benchmark.store.cells import Store
from benchmark.support.errors import UserError, describe, listed, require_one_of
from benchmark.support.live_values import is_outdated, reload_message
from benchmark.support.messages import Messages
from benchmark.support.versions import used_by
from benchmark.tuning.study import AllTrialsFailed

MOST_WARNINGS = 3


def fit_on_all_rows(cell: Cell, store: Store, options: FinalOptions, messages: Messages) -> SavedModel:
    if outdated := next(filter(is_outdated, cell.recipe.files), None):  # a run's workers import it anew; this does not
        raise UserError(reload_message(outdated))
    dataset = cell.source.load(cell.locations)
    if options.columns_of is not None:
        dataset = _on_shared_columns(dataset, options.columns_of, cell.setup.dataset, messages)
        cell = replace(cell, id=replace(cell.id, dataset=replace(cell.id.dataset, fingerprint=dataset.checksum())))
    _require_fitting(options, cell.recipe.panel, dataset)
    messages.say(f"Fitting {cell.id.model} on all {len(dataset.y)} rows, with budget {cell.id.budget}.")
    with warnings.catch_warnings(record=True) as caught, _callers_random_state():
        model = _fitted(cell, dataset, store, options)
    for warning in list(dict.fromkeys(str(each.message).partition("\n")[0] for each in caught))[:MOST_WARNINGS]:
        messages.warn(warning)
    if model.panel:
        messages.say(f"The panel: {listed(model.panel, most=50)}.")
        if whole := [each.name for each in model.transforms if each.needs_whole_rows]:
            messages.warn(
                f"the transform {whole[0]} works on whole rows, so new rows need all columns, and not "
                "just the panel's. With the transform log, or none, the panel's are enough."
            )
    if model.threshold:
        messages.say(str(model.threshold))
    return model


def _on_shared_columns(dataset: Dataset, other: str | list[str], info: DatasetInfo, messages: Messages) -> Dataset:
    """`other` is a file that is read as the training file was, or the names of a table's columns. Covariates stay."""
    if isinstance(other, str):
        table = Table.read(table_file({**_reading(info), "path": str(Path(other).expanduser())}))
        other = list(table.facing(dataset.columns).columns)
    wanted = {*map(tidy, other), *(dataset.columns[j] for j in dataset.covariates)}
    lacking = set(dataset.columns) - wanted
    if len(lacking) >= len(dataset.columns) - len(dataset.covariates):
        raise UserError(
            "the table of columns_of shares no column with this one. Check dataset.transpose and its header."
        )
    messages.say(f"Training on the {len(dataset.columns) - len(lacking):,} columns that both tables have.")
    return dataset.without_columns(lacking)


def _require_fitting(options: FinalOptions, panel: int | None, dataset: Dataset) -> None:
    if panel is not None and panel > dataset.X.shape[1]:
        raise UserError(f"panel={panel} is more than the table's {dataset.X.shape[1]} columns.")
    if options.sensitivity is None and options.positive is None:
        return
    if not dataset.classes:
        raise UserError("sensitivity and positive are only for a target of classes, and this one has none.")
    if options.positive is None:
        raise UserError(f"sensitivity needs the class to look for. Set positive to one of {listed(dataset.classes)}.")
    require_one_of("class for positive", options.positive, dataset.classes)


@contextmanager
def _callers_random_state() -> Iterator[None]:
    """A fit seeds the global generators, for estimators that have no random_state."""
    pythons, numpys = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)


def _fitted(cell: Cell, dataset: Dataset, store: Store, options: FinalOptions) -> SavedModel:
    rows = np.arange(len(dataset.y))
    try:
        tuned = tuned_on(cell, dataset, store, Supervision(options.retry_failed))
    except AllTrialsFailed as error:
        raise UserError(f"every trial of {cell.id.model} failed (retry=failed repeats them): {error}") from None
    params = tuned.params if tuned else {}
    fold, predictor = _trained(cell, dataset, Split(rows, rows[:0]), params)
    about = About(
        model=str(cell.id.model),
        estimator=cell.recipe.estimator,
        params=params,
        trials=tuned.trials if tuned else 0,
        seed=cell.id.seed,
        dataset=str(cell.id.dataset),
        checksum=dataset.checksum(),
        target=dataset.target,
        rows=len(rows),
        versions=used_by(cell.recipe.targets),
    )
    columns = [dataset.column_name(j) for j in range(dataset.X.shape[1])]
    categories = {columns[j]: list(texts) for j, texts in zip(dataset.categorical, dataset.categories, strict=True)}
    model = SavedModel(
        about,
        _reading(cell.setup.dataset),
        columns,
        categories,
        list(dataset.classes),
        fold.preprocessing,
        predictor,
        fold.transform,
        panel=[columns[j] for j in np.unique(fold.preprocessing.sources)] if fold.panel else [],
        threshold=_threshold(cell, dataset, params, options),
        blocks={block.name: list(block.columns) for block in dataset.blocks},
        harmoniser=fold.harmoniser,
        positive=options.positive,
        task=dataset.task,
        event=dataset.event_name,
        markers=_markers(cell, dataset, fold, options.positive).to_dict("list"),
        holds_rows=holds_rows(predictor, fold.X_train),
    )
    if not (numeric := model.numeric_columns):
        return model
    return replace(
        model,
        training=TrainingRows.of(dataset.X[:, numeric], model.transformed(dataset.X, dataset.batches)[:, numeric]),
    )


def _prepared(cell: Cell, dataset: Dataset, split: Split) -> Fold:
    return Prepared(dataset, split, cell.recipe, for_new_rows=True).for_model(cell.id.seed)


def _markers(cell: Cell, dataset: Dataset, fold: Fold, positive: str | None) -> pd.DataFrame:
    """The panel's columns, with the share of folds that choose each too. Without a panel, the highest F-scores."""
    if not fold.panel:
        return markers_of(dataset, ranked_columns(fold, None, 0, 0)[:MARKERS].tolist(), positive)
    panels = [_prepared(cell, dataset, split).panel for split in cell.protocol.outer_splits(dataset, cell.id.seed, 0)]
    chosen = [np.mean([j in panel for panel in panels]) for j in fold.panel]
    return markers_of(dataset, fold.panel, positive).assign(chosen=chosen)


def _trained(cell: Cell, dataset: Dataset, split: Split, params: Parameters) -> tuple[Fold, Predictor]:
    try:
        fold = _prepared(cell, dataset, split)
        # Its labels are those that a run scores, and this calibration keeps each the most probable class.
        return fold, Fitted(cell.recipe, params, cell.id.seed, fold).predictor("temperature")
    except Exception as error:
        raise UserError(f"{cell.id.model} failed ({describe(error)}).") from None


def _threshold(cell: Cell, dataset: Dataset, params: Parameters, options: FinalOptions) -> Threshold | None:
    if options.sensitivity is None or options.positive is None:
        return None

    def probabilities_of(split: Split) -> np.ndarray | None:
        fold, predictor = _trained(cell, dataset, split, params)
        return predictor.probabilities(fold.X_test)

    splits = cell.protocol.outer_splits(dataset, cell.id.seed, 0)
    return Threshold.choose(dataset, splits, probabilities_of, options.positive, options.sensitivity)


def _reading(info: DatasetInfo) -> Mapping[str, object]:
    """Without the files' paths, since a model is shared and its maker's folders are private."""
    if info.source != USER_FILE:
        return {}
    kept = {
        key: value
        for key, value in info.arguments.items()
        if key in (*READING_KEYS, "drop", "group", "batch", "missing_labels", "keep", "event_value")
    }
    labels = {key: value for key, value in (info.arguments.get("labels") or {}).items() if key != "path"}
    blocks = {name: {**keys, "path": None} for name, keys in (info.arguments.get("blocks") or {}).items()}
    return {key: value for key, value in kept.items() if key != "path"} | {"labels": labels, "blocks": blocks}
