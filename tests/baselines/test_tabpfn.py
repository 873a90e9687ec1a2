"""Finding TabPFN's weights, and using the training rows as context."""

import hashlib
import pickle
import re

import numpy as np
import pytest
import torch

from baselines.tabpfn import pretrained
from tests.without_a_card import assert_predicts_the_same_without_a_card

VERSIONS = pytest.mark.parametrize("name", ["tabpfn_v1", "tabpfn_v2"])


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained, "user_cache_path", lambda name: tmp_path / name)


@VERSIONS
def test_without_weights_it_is_unavailable_with_the_reason(name, recipe_of, bench):
    recipe_of(name)
    obstacle = bench.cells("dataset=sklearn/iris", f"model={name}")[0].obstacle
    assert obstacle.status == "unavailable"
    assert "weights are missing, and downloads are off. Save https://" in obstacle.reason
    assert str(bench.root) not in obstacle.reason


@pytest.mark.parametrize(
    ("name", "task"), [("tabpfn_v1", "classification"), ("tabpfn_v2", "classification"), ("tabpfn_v2", "regression")]
)
def test_the_published_weights_are_pinned(name, task, recipe_of):
    weights = recipe_of(name, task).build({}, 0)._published()
    assert re.search(r"/resolve/[0-9a-f]{40}/|/refs/tags/", weights.url)
    assert re.fullmatch("sha256:[0-9a-f]{64}", weights.checksum)


@VERSIONS
def test_weights_are_downloaded_once_and_checked(name, recipe_of, server, monkeypatch, rng):
    local = recipe_of(name).build({}, 0)
    model = recipe_of(name).build({"checkpoint": None}, 0)
    content = local._weights().read_bytes()
    weights = pretrained.Weights(f"{server.url}/weights.ckpt", f"sha256:{hashlib.sha256(content).hexdigest()}")
    monkeypatch.setattr(type(model), "_published", lambda _: weights)
    with pytest.raises(FileNotFoundError, match="the download failed"):
        model.prepare()
    (server.folder / "weights.ckpt").write_bytes(content)
    model.prepare(), model.prepare()
    assert len(server.requests) == 2
    X = rng.normal(size=(20, 3))
    np.testing.assert_array_equal(*(each.fit(X, X[:, 0] > 0).predict_proba(X) for each in (local, model)))
    model._weights().write_bytes(content[:-1])
    with pytest.raises(FileNotFoundError, match="wrong checksum"):
        model.prepare(download=False)
    model.prepare()
    assert model._weights().read_bytes() == content


@VERSIONS
def test_predictions_follow_the_training_labels(name, recipe_of, rng):
    X = rng.normal(size=(20, 3))
    first, second = (recipe_of(name).build({}, 0).fit(X, X[:, j] > 0).predict_proba(X) for j in (0, 1))
    assert np.abs(first - second).max() > 1e-6


def test_v1_fitted_for_a_gpu_predicts_without_one(recipe_of, rng, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    X = rng.normal(size=(20, 3))
    on_cpu, on_gpu = (recipe_of("tabpfn_v1").build({"device": name}, 0).fit(X, X[:, 0] > 0) for name in ("cpu", "cuda"))
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(on_gpu)).predict_proba(X), on_cpu.predict_proba(X))


class OnACard:
    """Like a CUDA tensor, it can be saved, but not loaded on a machine with no GPU."""

    def __reduce__(self):
        return pytest.fail, ("the pickle holds something on a GPU",)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_v2_saves_nothing_that_is_on_a_gpu(recipe_of, rng, monkeypatch, task):
    model = recipe_of("tabpfn_v2", task).build({"device": "cuda"}, 0)
    fitted = type(model)._fitted

    def pretend(self, device, *context):
        inner = fitted(self, "cpu", *context)
        inner.weights_ = OnACard() if device == "cuda" else None
        return inner

    monkeypatch.setattr(type(model), "_fitted", pretend)
    X = rng.normal(size=(20, 3))
    model.fit(X, X[:, 0] > 0 if task == "classification" else X[:, 0])
    loaded = pickle.loads(pickle.dumps(model))
    assert isinstance(model.model_.weights_, OnACard)
    np.testing.assert_array_equal(loaded._outputs(X), model._outputs(X))


@VERSIONS
@pytest.mark.gpu
def test_fitted_on_a_real_card_it_predicts_where_there_is_none(name, recipe_of, rng):
    X = rng.normal(size=(20, 3))
    model = recipe_of(name).build({"device": "cuda"}, 0).fit(X, X[:, 0] > 0)
    assert_predicts_the_same_without_a_card(model, X, atol=0.02)
