import os

import numpy as np
import pytest

from benchmark.api import campaign
from benchmark.config import planner
from benchmark.execution.engines import pinned
from benchmark.execution.workers import Worker

IRIS = "dataset=sklearn/iris", "protocol=cv5", "protocol.folds=2"
ON_GPU = {
    "xgboost": ("device", "cuda"),
    "catboost": ("task_type", "GPU"),
    "dynatab": ("device", "cuda"),
    "dynatab_plus": ("device", "cuda"),
    "dcn": ("device", "cuda"),
}


@pytest.mark.parametrize("name", [*ON_GPU, "ridge", "lightgbm"])
def test_a_gpu_changes_the_parameters_and_key_of_the_models_that_use_it(bench, monkeypatch, name):
    monkeypatch.setattr(planner, "visible_gpus", lambda: ["0"])
    words = [*IRIS, f"model={name}", *(["model.gpu_from_rows=150"] if name == "catboost" else [])]
    cpu, auto = (bench.cells(*words, f"device={device}")[0] for device in ("cpu", "auto"))
    assert (cpu.gpus, auto.gpus, cpu.id.key != auto.id.key) == (0, name in ON_GPU, name in ON_GPU)
    assert name not in ON_GPU or ON_GPU[name] in auto.recipe.estimator.items()


@pytest.mark.parametrize("word", ["model.classification.rsm=0.1", "+model.classification.task_type=CPU"])
def test_a_setting_that_a_gpu_would_replace_keeps_the_model_on_the_cpu(bench, monkeypatch, word):
    monkeypatch.setattr(planner, "visible_gpus", lambda: ["0"])
    words = *IRIS, "model=catboost", "model.gpu_from_rows=150", word
    cpu, auto = (bench.cells(*words, f"device={device}")[0] for device in ("cpu", "auto"))
    assert (auto.gpus, auto.recipe) == (0, cpu.recipe)


def test_catboost_takes_a_card_for_a_short_table_only_when_told_to_and_stays_the_same_algorithm(bench, monkeypatch):
    monkeypatch.setattr(planner, "visible_gpus", lambda: ["0"])
    auto, told = (bench.cells(*IRIS, "model=catboost", f"device={device}")[0] for device in ("auto", "cuda"))
    assert (auto.gpus, told.gpus) == (0, 1)
    assert {"boosting_type": "Plain", "bootstrap_type": "Bernoulli"}.items() <= told.recipe.estimator.items()


def test_workers_take_the_cards_in_turn():
    assert [pinned(["2", "5"], 1, slot) for slot in range(3)] == ["2", "5", "2"]
    assert [pinned(list("0123"), 2, slot) for slot in range(3)] == ["0,1", "2,3", "0,1"]
    assert pinned([], 0, 0) is None
    worker = Worker("5")
    assert worker.call(os.getenv, "CUDA_VISIBLE_DEVICES") == "5"
    worker.end()


def test_cuda_without_a_gpu_is_refused(bench, monkeypatch):
    monkeypatch.setattr(campaign, "visible_gpus", list)
    assert bench.attempt(*IRIS, "model=ridge", "device=cuda") == 1
    assert "device=cpu" in bench.err and not bench.results.exists()


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu(2))])
def test_two_processes_train_inside_a_trial(bench, device):
    words = "model=dcn", "model.classification.epochs=20", "devices=2", f"device={device}", "workers=1", "budget=smoke"
    bench.run(*IRIS, *(word.replace("model.", "++model.") for word in words))
    for record in bench.records().values():
        assert record.setup.recipe.estimator["devices"] == 2
        assert record.outcome.flawless and record.outcome.trials == 2
        assert np.mean(record.predictions.y_pred == record.predictions.y_true) > 0.6


@pytest.mark.gpu
@pytest.mark.parametrize("amp", ["false", "true"])
@pytest.mark.parametrize("name", ON_GPU)
def test_models_learn_on_the_card(bench, name, amp):
    scores = bench.run(*IRIS, f"model={name}", "device=cuda", f"amp={amp}", "budget=smoke")
    assert (scores.groupby("model")["value"].mean() > 0.8).all() and set(scores["status"]) == {"ok"}
    assert all(record.outcome.versions["gpu"] for record in bench.records().values())
