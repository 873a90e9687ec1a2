"""Working through a table in blocks of columns must give what the plain path gives."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import benchmark
from benchmark.api.campaign import Campaign
from benchmark.config.requests import Request
from benchmark.data.dataset import Dataset
from benchmark.data.shared import SharedTable
from benchmark.evaluation import in_blocks
from benchmark.evaluation.one_check import run_check
from benchmark.execution import memory
from benchmark.execution.listener import Listener
from benchmark.specs.options import Options
from benchmark.splits import Split
from benchmark.store.cells import Store
from benchmark.support.errors import UserError
from scripts.measure import plan_of
from tests.baselines.model_files import parsed
from tests.survival_tables import outcomes

SPLIT = Split(np.arange(45), np.arange(45, 60))


def table(rng, task):
    """With gaps, ties, a constant column and columns on many scales."""
    X = rng.normal(size=(60, 300))
    risk = X[:, :10].sum(axis=1) / 2
    X[:, 20:40], X[:, 50], X[::7, 60:200:9] = X[:, 20:40].round(), 3, np.nan
    y = {"classification": np.digitize(risk, [-1, 1]), "regression": risk, "survival": outcomes(rng, risk)}[task]
    return Dataset.build("toy", X * rng.uniform(0.1, 9, 300), y, task)


def in_small_blocks(monkeypatch):
    for name, value in {"FEWEST_VALUES": 0, "BLOCK_VALUES": 0, "FEWEST_COLUMNS": 64}.items():
        monkeypatch.setattr(in_blocks, name, value)


@pytest.mark.parametrize(
    ("name", "task", "panel"),
    [
        *((name, "classification", None) for name in ("ridge_cv", "ridge_rank", "ridge", "logistic", "pls")),
        ("ridge_cv", "regression", None),
        ("ridge_rank", "survival", None),
        ("random_forest", "classification", 7),
    ],
)
def test_predictions_and_importances_are_those_of_the_plain_path(rng, monkeypatch, name, task, panel):
    dataset, recipe = table(rng, task), replace(parsed(name, task).recipe, panel=panel)
    plain = in_blocks.fitted_once(recipe, {}, 0, dataset, SPLIT)
    in_small_blocks(monkeypatch)
    blocks = in_blocks.fitted_once(recipe, {}, 0, dataset, SPLIT)
    assert blocks.panel == plain.panel and (panel or type(blocks) is not type(plain))
    for kind, values in plain.tested(SPLIT.test, dataset.y).arrays.items():
        np.testing.assert_allclose(blocks.tested(SPLIT.test, dataset.y).arrays[kind], values, atol=1e-5)
    np.testing.assert_allclose(blocks.importances(), plain.importances(), atol=1e-6)


def test_one_test_row_changes_no_other_prediction(rng, monkeypatch):
    in_small_blocks(monkeypatch)
    dataset, recipe = table(rng, "regression"), parsed("ridge_rank", "regression").recipe
    spoilt = replace(dataset, X=np.vstack([dataset.X[:-1], np.full(300, 1e6)]), y=np.r_[dataset.y[:45], np.zeros(15)])
    a, b = (in_blocks.fitted_once(recipe, {}, 0, each, SPLIT).predict() for each in (dataset, spoilt))
    np.testing.assert_allclose(a[:-1], b[:-1], atol=1e-10)


def test_the_panels_check_is_that_of_the_plain_path(bench, rng, monkeypatch):
    dataset = table(rng, "classification")
    words = bench.words(*bench.table(dataset.X, dataset.y), "model=dummy", "protocol=cv5", "checks.panels=[3,70]")
    check = plan_of(*words).checks[0]
    monkeypatch.setattr("baselines.selection.forward.Forward.n_candidates", 100)
    monkeypatch.setattr("baselines.selection.forward.CANDIDATES", 100)
    plain = run_check(check, Store(bench.results))
    in_small_blocks(monkeypatch)
    blocks = run_check(check, Store(bench.results))
    assert len(plain.columns) == 70 and blocks.columns == plain.columns
    assert blocks.table["column"] == plain.table["column"]
    pd.testing.assert_frame_equal(pd.DataFrame(blocks.scores), pd.DataFrame(plain.scores), atol=1e-6)


def test_a_large_file_is_read_once_and_its_copy_goes_with_the_run(bench, rng, monkeypatch):
    monkeypatch.setattr("benchmark.config.dataset_plans.SHARED_VALUES", 0)
    monkeypatch.setenv("TMPDIR", str(folder := bench.root / "temporary"))
    monkeypatch.setattr("tempfile.tempdir", None)
    folder.mkdir()
    dataset = table(rng, "classification")
    words = bench.table(dataset.X, dataset.y)
    campaign = Campaign(
        Request(bench.words(*words, "model=ridge_cv", "protocol=cv5"), config_dir=bench.conf), Listener()
    )
    assert list(folder.glob("dynatab-bench-*"))
    campaign.run()
    assert campaign.has_a_score() and not list(folder.glob("dynatab-bench-*"))
    scores = bench.run(*words, "model=ridge_cv", "protocol=cv5")
    assert len(scores) == 5 and not list(folder.glob("dynatab-bench-*"))
    source = bench.cells(*words, "model=ridge_cv")[0].source
    assert isinstance(source, SharedTable) and source.load(None).X.shape == (60, 300)  # from its file, by now
    assert not benchmark.run(dataset.X, dataset.y, models=["ridge_cv"], protocol="cv5").scores.empty


def test_the_workers_allow_for_memory(bench, monkeypatch):
    cell = bench.cells("dataset=sklearn/iris", "model=lasso")[0]
    cell = replace(cell, setup=replace(cell.setup, dataset=replace(cell.setup.dataset, rows=250, columns=500_000)))
    monkeypatch.setattr("loky.cpu_count", lambda: 8)
    monkeypatch.setattr(memory, "free_bytes", lambda: 10e9)
    assert memory.workers_for([cell], Options()) == 2
    assert memory.workers_for([replace(cell, works_in_blocks=True)], Options()) == 8
    with pytest.raises(UserError, match=r"needs at least 19.0 GB of memory with workers=8, and 10.0 GB is free"):
        memory.workers_for([cell], Options(workers=8))
