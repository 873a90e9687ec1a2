"""A split of a very wide table, worked through some columns at a time, so that no copy of the table is made.

It gives what the plain path gives, up to rounding, and nothing in it outlives its split.
"""

import copy
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.linalg import blas, lapack, solve_triangular

from benchmark.data.dataset import Dataset
from benchmark.evaluation import panels
from benchmark.evaluation.fitting import Fitted, stopwatch
from benchmark.evaluation.fold import Fold
from benchmark.evaluation.prepared import Prepared
from benchmark.evaluation.preprocessing import Preprocessing
from benchmark.specs.recipe import Recipe
from benchmark.specs.search_space import Parameters
from benchmark.splits import Split
from dynatab.preprocessing import best_columns

View = Callable[[np.ndarray, np.ndarray], np.ndarray]  # training and test rows -> both, as a model multiplies them
FEWEST_VALUES = 10**7  # a smaller table is copied in no time
BLOCK_VALUES, FEWEST_COLUMNS = 2**17, 512
SMALLEST_PIVOT = 1e-5  # the median one, as a share of the largest. Below, rounding would spoil the coordinates.


def has_plain_columns(dataset: Dataset) -> bool:
    """Whether it is large and wide, and each of its columns is preprocessed on its own."""
    has_roles = dataset.transform or dataset.categorical or dataset.covariates or dataset.blocks
    return not has_roles and dataset.X.shape[1] > len(dataset.X) and dataset.X.size >= FEWEST_VALUES


def _allows(recipe: Recipe) -> bool:
    return not (recipe.harmonise or recipe.code or recipe.preprocessing == "keep_gaps")


def needs_no_copy(recipe: Recipe, n_columns: int) -> bool:
    """Of a table with plain columns, for a fit with the model's defaults."""
    steps = recipe.in_two_steps({}, 0, n_columns) if _allows(recipe) else None
    return bool(steps and getattr(steps.transformer, "view", None))


@dataclass(frozen=True)
class InBlocks(Prepared):
    _products: dict[View, np.ndarray] = field(default_factory=dict)  # of the rows, from a pass that had the same view
    _steps: dict[tuple[int, int], Preprocessing] = field(default_factory=dict)  # by each block's range of columns

    def keeping(self, columns: np.ndarray) -> Fold:
        return self.fold(np.sort(columns))

    def fold(self, columns: np.ndarray | slice) -> Fold:
        """Of only these columns, which ascend."""
        some = replace(self.dataset, X=np.ascontiguousarray(self.dataset.X[:, columns]), columns=())
        fold = Fold.prepare(some, self.split, self.recipe.preprocessing, self.for_new_rows)
        if isinstance(columns, slice):
            return fold
        return replace(fold, preprocessing=replace(fold.preprocessing, sources=columns))

    def _blocks(self) -> Iterator[Fold]:
        n_rows, n_columns = self.dataset.X.shape
        width = max(BLOCK_VALUES // n_rows, FEWEST_COLUMNS)
        for start in range(0, n_columns, width):
            block = self.fold(slice(start, start + width))
            self._steps[start, start + width] = block.preprocessing
            yield block

    def _training_blocks(self) -> Iterator[np.ndarray]:
        """After a pass through `_blocks`, whose preprocessing it need not learn again."""
        for (start, stop), steps in self._steps.items():
            yield steps(self.dataset.X[self.split.train, start:stop], in_place=True)

    def _viewed(self, view: View) -> Iterator[np.ndarray]:
        """Each block's rows. It adds up their products on the way, below the diagonal only."""
        products = np.zeros((len(self.split.train) + len(self.split.test),) * 2, order="F")
        for block in self._blocks():
            yield (rows := view(block.X_train, block.X_test))
            products = blas.dsyrk(1.0, rows.T, 1.0, products, trans=True, lower=True, overwrite_c=True)
        self._products[view] = products

    def ranked_columns(self, selector: Recipe | None, count: int, seed: int) -> np.ndarray:
        task, y = self.dataset.problem, self.dataset.y[self.split.train]
        if selector is None:
            return np.argsort(-np.concatenate([task.rate_columns(b.X_train, y) for b in self._blocks()]), kind="stable")
        built, columns = selector.build({}, seed), np.arange(self.dataset.X.shape[1])
        if hasattr(built, "screen"):
            kind, target = task.for_selector(y)
            built.set_params(task=kind)
            scores = np.concatenate([built.screen(rows[: len(y)], target) for rows in self._viewed(built.view)])
            columns = best_columns(scores, max(built.n_candidates, count))
        return panels.ranked_columns(self.fold(columns), selector, count, seed)

    def fitted(self, params: Parameters, seed: int, columns: np.ndarray | None = None) -> Fitted:
        if columns is not None and len(columns) == self.dataset.X.shape[1]:
            columns = None
        on_coordinates = self.on_coordinates(params, seed) if columns is None else None
        return on_coordinates or super().fitted(params, seed, columns)

    def on_coordinates(self, params: Parameters, seed: int) -> Fitted | None:
        """On n coordinates that keep the rows' products. None if the model needs more of the columns than those."""
        steps = self.recipe.in_two_steps(params, seed, self.dataset.X.shape[1])
        if not (steps and (view := getattr(steps.transformer, "view", None))):
            return None
        seconds = stopwatch()
        if view not in self._products:
            deque(self._viewed(view), maxlen=0)
        n_train = len(self.split.train)
        if not (found := _coordinates(self._products.pop(view), n_train)):
            return None
        coordinates, basis = found
        fold = replace(self.fold(slice(1)), X_train=coordinates[:n_train], X_test=coordinates[n_train:])
        fitted = _OnCoordinates(self.recipe, params, seed, fold, build=lambda: copy.deepcopy(steps.estimator))
        fitted.views = lambda: (view(block, block[:0]) for block in self._training_blocks())
        fitted.basis = basis
        fitted.seconds = seconds()
        return fitted


def _coordinates(products: np.ndarray, n_train: int) -> tuple[np.ndarray, np.ndarray] | None:
    """Those of all rows, and the training rows that span the others. None if rounding would spoil them.

    Cholesky's factor of the training rows' products has such coordinates. A test row plays no part in them.
    """
    factor, order, rank, _ = lapack.dpstrf(products[:n_train, :n_train], lower=True)
    if 2 * rank <= n_train or factor[n_train // 2, n_train // 2] < SMALLEST_PIVOT * factor[0, 0]:
        return None
    factor, basis = np.tril(factor[:, :rank]), order[:rank] - 1
    coordinates = np.zeros((len(products), rank + 1))
    coordinates[order - 1, :rank] = factor
    coordinates[n_train:, :rank] = solve_triangular(factor[:rank], products[n_train:, basis].T, lower=True).T
    outside = products.diagonal()[n_train:] - np.square(coordinates[n_train:]).sum(axis=1)
    coordinates[n_train:, rank] = np.sqrt(outside.clip(min=0))
    return coordinates, basis


class _OnCoordinates(Fitted):
    views: Any  # gives the training rows, block by block
    basis: np.ndarray  # the training rows that span the others

    def importances(self) -> np.ndarray | None:
        if (weights := getattr(self._predictor.estimator, "coef_", None)) is None:
            return None
        of_rows = solve_triangular(self._fold.X_train[self.basis, :-1].T, np.atleast_2d(weights)[:, :-1].T).T
        sizes = np.concatenate([np.abs(of_rows @ Z[self.basis]).sum(axis=0) * Z.std(axis=0) for Z in self.views()])
        return sizes / sizes.sum() if sizes.sum() else None


def prepared_for(recipe: Recipe, dataset: Dataset, split: Split) -> Prepared:
    """In blocks where that is possible."""
    return (InBlocks if has_plain_columns(dataset) and _allows(recipe) else Prepared)(dataset, split, recipe)


def fitted_once(recipe: Recipe, params: Parameters, seed: int, dataset: Dataset, split: Split) -> Fitted:
    prepared = prepared_for(recipe, dataset, split)
    return Fitted(recipe, params, seed, prepared.for_model(seed)) if recipe.panel else prepared.fitted(params, seed)
