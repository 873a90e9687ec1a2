"""scikit-learn's feed-forward network, trained in single precision like the other networks.

On a wide table that takes half the time. It predicts in the precision of the rows that it is given.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn import neural_network
from sklearn.base import BaseEstimator, is_regressor
from sklearn.utils import check_array


class _InSinglePrecision(BaseEstimator):
    beta_2: float | np.float32

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X = check_array(X, accept_sparse="csr", dtype=np.float32)
        if is_regressor(self) and y is not None:
            y = check_array(y, ensure_2d=False, dtype=np.float32)
        given = self.beta_2
        self.beta_2 = np.float32(given)  # Adam's step takes its precision from this number
        try:
            return super().fit(X, y, sample_weight)
        finally:
            self.beta_2 = given


class MLPClassifier(_InSinglePrecision, neural_network.MLPClassifier):
    pass


class MLPRegressor(_InSinglePrecision, neural_network.MLPRegressor):
    pass
