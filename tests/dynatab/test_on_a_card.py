"""DynaTab on a real GPU. `make gpu-check` runs these."""

import numpy as np
import pytest

from dynatab import DynaTabClassifier
from tests.without_a_card import assert_predicts_the_same_without_a_card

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
    assert_predicts_the_same_without_a_card(fitted(table, backbone=backbone), table[0], atol=1e-9)
