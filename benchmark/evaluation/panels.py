"""A panel: the few columns that tell most about the target, chosen on a fold's training rows."""

import warnings
from typing import Any

import numpy as np

from benchmark.evaluation.fold import Fold
from benchmark.specs.recipe import Recipe

SIZE_PARAMETERS = "k", "n_features_to_select", "max_features"  # as scikit-learn's selectors call it


def ranked_columns(fold: Fold, selector: Recipe | None, count: int, seed: int) -> np.ndarray:
    """The dataset's columns but for its covariates: the selector's `count` in order, or else all by their F-score.

    A text column counts as its best category. A selector may give fewer.
    """
    free = ~np.isin(fold.preprocessing.sources, fold.covariates)
    X, sources = fold.X_train if free.all() else fold.X_train[:, free], fold.preprocessing.sources[free]
    if not len(sources):
        return sources
    with warnings.catch_warnings(action="ignore"):  # about empty and constant columns
        X = np.where(np.isnan(X), np.nan_to_num(np.nanmedian(X, axis=0)), X) if np.isnan(X).any() else X
        if selector is None:
            order = np.argsort(-fold.task.rate_columns(X, fold.y_train), kind="stable")
        else:
            spare = min(len(sources) - len(np.unique(sources)), count)  # for categories of one column
            order = _selected(selector.build({}, seed), X, fold, min(count + spare, len(sources)))
    chosen = sources[order]
    return chosen[np.sort(np.unique(chosen, return_index=True)[1])]


def _selected(selector: Any, X: np.ndarray, fold: Fold, count: int) -> np.ndarray:
    known = selector.get_params(deep=False)
    settings: dict[str, object] = {name: count for name in SIZE_PARAMETERS if name in known}
    if "max_features" in known and known.get("threshold", 0) is None:
        settings["threshold"] = -np.inf  # or SelectFromModel keeps only those above the mean
    task, y = fold.task.for_selector(fold.y_train)
    if "task" in known:
        settings["task"] = task
    selector.set_params(**settings).fit(X, y)
    if hasattr(selector, "order_"):
        return selector.order_
    kept = selector.get_support(indices=True)
    if not len(kept):
        raise ValueError("the selector kept no column")
    scores = getattr(selector, "scores_", None)
    scores = fold.task.rate_columns(X[:, kept], fold.y_train) if scores is None else np.nan_to_num(scores[kept])
    return kept[np.argsort(-scores, kind="stable")]
