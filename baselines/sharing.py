"""The functions that model files name under `shares`, and the transformers that they share. See docs/models.md.

Each function returns None for an estimator that it cannot vouch for, such as one of another class.
"""

from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.svm import SVC, SVR

from baselines.shallow import PLS, KernelRidge, LinearSVM, Logistic, RankRidge, RidgeLOO, ShrinkageLDA
from baselines.shallow.normal_scores import NormalScores

TwoSteps = tuple[Any, Any] | None


class RowCoordinates(TransformerMixin, BaseEstimator):
    """At most n + 1 columns for n training rows. Every row keeps its length, and its product with each training row.

    So distances to training rows stay too. It costs one decomposition of the n × n matrix of those products.
    """

    gives_n_by_n = True  # for estimates of the time

    def fit(self, X: np.ndarray, y: None = None) -> Self:
        self.axes_ = None
        if X.shape[1] > len(X) + 1:
            values, vectors = np.linalg.eigh(X @ X.T)
            kept = values > values[-1] * len(X) * np.finfo(float).eps
            self.axes_ = X.T @ (vectors[:, kept] / np.sqrt(values[kept]))
        return self

    def fit_transform(self, X: np.ndarray, y: None = None) -> np.ndarray:
        self.fit(X)
        return X if self.axes_ is None else np.column_stack([X @ self.axes_, np.zeros(len(X))])

    def transform(self, X: np.ndarray) -> np.ndarray:
        if self.axes_ is None:
            return X
        within = X @ self.axes_
        # What a new row has outside the training rows' span counts in its distance from each of them.
        outside = (X**2).sum(axis=1) - (within**2).sum(axis=1)
        return np.column_stack([within, np.sqrt(outside.clip(min=0))])


class RankCoordinates(RowCoordinates):
    """Of the columns' normal scores."""

    def fit_transform(self, X: np.ndarray, y: None = None) -> np.ndarray:
        self.scores_ = NormalScores()
        return super().fit_transform(self.scores_.fit_transform(X))

    def transform(self, X: np.ndarray) -> np.ndarray:
        return super().transform(self.scores_.transform(X))


class Distances(TransformerMixin, BaseEstimator):
    """From each row to each training row, by one of SciPy's metrics."""

    gives_n_by_n = True

    def __init__(self, metric: str = "euclidean") -> None:
        self.metric = metric

    def fit_transform(self, X: np.ndarray, y: None = None) -> np.ndarray:
        self.rows_ = X
        return squareform(pdist(X, self.metric))

    def transform(self, X: np.ndarray) -> np.ndarray:
        return cdist(X, self.rows_, self.metric)


def row_coordinates(estimator: Any, n_columns: int) -> TwoSteps:
    """For any estimator whose predictions stay the same when all rows are rotated together. It checks nothing."""
    return RowCoordinates(), estimator


def shallow(estimator: Any, n_columns: int) -> TwoSteps:
    kind = type(estimator)
    if kind is RankRidge:
        return RankCoordinates(), RidgeLOO(task=estimator.task)
    if kind is ShrinkageLDA:
        return RowCoordinates(), estimator.set_params(n_columns=n_columns)
    if kind in (Logistic, LinearSVM, PLS, KernelRidge) or (kind is RidgeLOO and estimator.max_features is None):
        return RowCoordinates(), estimator
    return None


def ridge(estimator: Any, n_columns: int) -> TwoSteps:
    if type(estimator) not in (Ridge, RidgeClassifier) or estimator.positive or estimator.solver != "auto":
        return None
    return RowCoordinates(), estimator


def svm(estimator: Any, n_columns: int) -> TwoSteps:
    if type(estimator) not in (SVC, SVR) or estimator.kernel not in ("linear", "rbf", "poly", "sigmoid"):
        return None
    if estimator.kernel != "linear" and isinstance(estimator.gamma, str):  # "scale" is worked out from the columns
        return None
    return RowCoordinates(), estimator


def neighbours(estimator: Any, n_columns: int) -> TwoSteps:
    if type(estimator) not in (KNeighborsClassifier, KNeighborsRegressor):
        return None
    metric = {1: "cityblock", 2: "euclidean"}.get(estimator.p)
    if not metric or estimator.metric != "minkowski" or estimator.metric_params:
        return None
    return Distances(metric), estimator.set_params(metric="precomputed", algorithm="brute")
