"""DynaTab on a real GPU. `make gpu-check` runs these."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pytest

from dynatab import DynaTabClassifier

pytestmark = pytest.mark.gpu
every_backbone = pytest.mark.parametrize("backbone", ["transformer", "dae", "lstm", "dae_mha_lstm", "mamba"])


@pytest.fixture
def table(rng):
    """The first 30 of 150 columns carry the class."""
    y = np.arange(160) % 2
    return rng.normal(size=(160, 150)) + np.outer(y, np.arange(150) < 30), y


def fitted(table, **parameters):
    X, y = table
    settings = {"variant": "paper", "d_model": 32, "window": 32, "device": "cuda", "random_state": 0}
    return DynaTabClassifier(**settings | parameters).fit(X[:100], y[:100])


@every_backbone
@pytest.mark.parametrize("amp", [False, True])
def test_it_learns(table, backbone, amp):
    model, (X, y) = fitted(table, backbone=backbone, amp=amp), table
    assert model.score(X[100:], y[100:]) > 0.85


@every_backbone
def test_it_predicts_the_same_where_there_is_no_card(table, backbone):
    model, X = fitted(table, backbone=backbone), table[0]
    program = (
        "import numpy, pickle, sys; model, X, expected = pickle.load(sys.stdin.buffer); "
        "numpy.testing.assert_allclose(model.predict_proba(X), expected, atol=1e-9)"
    )
    saved, hidden = pickle.dumps((model, X, model.predict_proba(X))), os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    subprocess.run([sys.executable, "-c", program], input=saved, env=hidden, check=True)
