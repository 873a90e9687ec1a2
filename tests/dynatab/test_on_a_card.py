"""DynaTab on a real GPU. `make gpu-check` runs these."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from dynatab import DynaTabClassifier
from dynatab.nn.inference import importances
from dynatab.nn.network import DynaTabNetwork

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
def test_its_importances_are_those_of_the_cpu(table, backbone):
    model = fitted(table, backbone=backbone)._model
    Z = torch.tensor(table[0], dtype=torch.float64)
    on_card, on_cpu = (importances(model.network, Z, replace(model.settings, device=name)) for name in ("cuda", "cpu"))
    assert on_cpu.sum() > 0
    torch.testing.assert_close(on_card, on_cpu)


@every_backbone
def test_it_predicts_the_same_where_there_is_no_card(table, backbone):
    model, X = fitted(table, backbone=backbone), table[0]
    program = (
        "import numpy, pickle, sys; model, X, expected = pickle.load(sys.stdin.buffer); "
        "numpy.testing.assert_allclose(model.predict_proba(X), expected, atol=1e-9)"
    )
    saved, hidden = pickle.dumps((model, X, model.predict_proba(X))), os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    subprocess.run([sys.executable, "-c", program], input=saved, env=hidden, check=True)


def test_it_predicts_on_the_cpu_when_the_card_is_full(table, monkeypatch):
    model, X, predict, tried = fitted(table), table[0], DynaTabNetwork.predict, set()
    expected = model.predict_proba(X)

    def crowded(network, rows):
        tried.add(rows.device.type)
        if rows.is_cuda:
            raise torch.OutOfMemoryError
        return predict(network, rows)

    monkeypatch.setattr(DynaTabNetwork, "predict", crowded)
    np.testing.assert_allclose(model.predict_proba(X), expected, atol=1e-9)
    assert tried == {"cuda", "cpu"}
