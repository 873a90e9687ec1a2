"""The MLP, against scikit-learn's in double precision."""

import numpy as np
import pytest
from sklearn import neural_network

from baselines.shallow import mlp


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", ["MLPClassifier", "MLPRegressor"])
@pytest.mark.parametrize("alpha", [1e-4, 10.0])
def test_it_trains_in_single_precision_and_predicts_as_in_double(name, alpha, rng):
    X = rng.normal(size=(60, 80))
    y, method = (X[:40, 0] > 0, "predict_proba") if name == "MLPClassifier" else (X[:40, 0], "predict")
    ours, plain = (getattr(module, name)(alpha=alpha, max_iter=40, random_state=0) for module in (mlp, neural_network))
    predicted, expected = (getattr(model.fit(X[:40], y), method)(X[40:]) for model in (ours, plain))
    assert ours.coefs_[0].dtype == np.float32 and predicted.dtype == np.float64
    assert ours.get_params() == plain.get_params() and type(ours.beta_2) is float
    np.testing.assert_allclose(predicted, expected, atol=1e-3)
