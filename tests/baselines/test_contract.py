"""What every model file must do."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import optuna
import pandas as pd
import pytest
import torch

from baselines.selectors.base import MaskedNetwork
from baselines.selectors.bernoulli import BernoulliNetwork
from benchmark.config.catalog import CONF
from benchmark.data.dataset import Dataset
from benchmark.evaluation.fitting import Fitted
from benchmark.evaluation.fold import Fold
from benchmark.execution.workers import Worker
from benchmark.splits import Split
from benchmark.support.errors import Unavailable
from tests.baselines.model_files import ALL_MODELS, MODELS, default, fit_watched, parsed

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
every_model = pytest.mark.parametrize("name", MODELS)
OUR_ESTIMATORS = [name for name in MODELS if "task" in parsed(name).recipe.estimator]
NETWORKS = [name for name in OUR_ESTIMATORS if "epochs" in parsed(name).recipe.estimator]
SELECTORS = ["invase", "l2x", "lassonet", "llspin", "lspin", "protogate", "real_x", "stg"]
EXTRAS = "deeptab", "delu", "pytorch_tabnet", "pytorch_tabular", "rtdl_num_embeddings", "rtdl_revisiting_models"
EXTRAS += "geneicl", "lassonet", "pytabkit", "sksurv", "tabm", "tabpfn"


def awkward_fold(rng, n_classes, preprocessing):
    """Missing values, a constant column, a category unseen in training, and class 1 of 4 absent from it.

    Batches of 32 leave one row over, in training and in prediction.
    """
    X = rng.normal(size=(130, 6))
    signal = X[:, 0].copy()
    y = {0: 100 + 30 * signal, 2: (signal > 0).astype(int), 4: np.array([0, 2, 3])[np.digitize(signal, [-0.5, 0.5])]}
    X[:, 1] += 5 * signal
    X[:, 5] += 3 * (y[n_classes] == 2)  # on one line, least squares would never predict the middle class
    X[::9, 2], X[:, 3], X[:, 4] = np.nan, 1, np.r_[np.arange(129) % 2, 2]
    dataset = Dataset(X, y[n_classes], tuple("abcd"[:n_classes]), categorical=(4,))
    return Fold.prepare(dataset, Split(np.arange(97), np.arange(97, 130)), preprocessing), dataset.y[97:]


def briefly(recipe):
    return {"epochs": 2} if "epochs" in recipe.build({}, 0).get_params() else {}


def task_of(n_classes):
    return "classification" if n_classes else "regression"


@pytest.fixture
def traces(tmp_path, monkeypatch, capfd):
    """Lists what the test has printed, and the files that it has left."""
    monkeypatch.chdir(tmp_path)
    return lambda: [*filter(None, capfd.readouterr()), *tmp_path.iterdir()]


@pytest.mark.parametrize("n_classes", [0, 2, 4])
@every_model
def test_defaults_learn(name, n_classes, recipe_of, rng, traces):
    recipe = recipe_of(name, task_of(n_classes))
    fold, y = awkward_fold(rng, n_classes, recipe.preprocessing)
    fitted = Fitted(recipe, {}, 0, fold)
    predicted = fitted.predict()
    if n_classes:
        probabilities = fitted.probabilities()
        np.testing.assert_allclose(probabilities.sum(axis=1), 1)
        assert n_classes == 2 or not probabilities[:, 1].any()
        score = min(np.mean(predicted == y), np.mean(probabilities.argmax(axis=1) == y))
    else:
        score = 1 - np.mean((predicted - y) ** 2) / y.var()
    assert score > 0.65 or name == "dummy" or "checkpoint" in recipe.estimator
    assert traces() == []


def marked_table(rng, n_rows, n_columns, n_markers, n_classes):
    """Z-scored noise, but for the first columns, each of which is high in one class."""
    X, y = rng.normal(size=(n_rows, n_columns)), np.arange(n_rows) % n_classes
    X[:, :n_markers] += 2 * (y[:, None] == np.arange(n_markers) % n_classes)
    return (X - X.mean(axis=0)) / X.std(axis=0), y


# The authors' package is run as it is, and this fit would take it minutes.
@pytest.mark.parametrize("name", [name for name in MODELS if name not in ["dummy", "dynatab_authors", *SELECTORS]])
def test_defaults_fit_the_training_rows_of_a_wide_table(name, recipe_of, rng):
    """Few rows give few steps, and 256 columns give the token networks their largest shape."""
    recipe = recipe_of(name)
    if "checkpoint" in recipe.estimator:
        pytest.skip("its weights are untrained")
    # A stump names two classes at most, and AdaBoost's votes can stay tied among four.
    X, y = marked_table(rng, 24, 256, 64, n_classes=2 if name == "adaboost" else 4)
    assert np.mean(recipe.build({}, 0).fit(X, y).predict(X).ravel() == y) > 0.9


def kept_cells(model, X):
    """(rows, columns): whether a selector passes each value on."""
    if not isinstance(network := model.network_, MaskedNetwork):
        return np.broadcast_to(model.feature_importances_ > 0, X.shape)
    mask = network.mask(network.selector(torch.tensor(X, dtype=torch.float32)))
    return (mask > (0.5 if isinstance(network, BernoulliNetwork) else 0)).numpy()


@pytest.mark.parametrize("name", SELECTORS)
def test_a_selector_fits_its_training_rows_and_drops_the_noise(name, recipe_of, rng):
    X, y = marked_table(rng, 200, 100, 9, n_classes=3)
    model = recipe_of(name).build({}, 0).fit(X[:96], y[:96])
    assert np.mean(model.predict(X[:96]) == y[:96]) > 0.9
    kept = kept_cells(model, X[96:])
    assert kept[:, 9:].mean() < 0.15
    assert kept[:, :9].mean() > 0.6


def test_every_selector_is_tested_as_one():
    assert {name for name in MODELS if ".selectors." in parsed(name).recipe.estimator["_target_"]} <= set(SELECTORS)


def test_auto_epochs_give_few_rows_enough_steps():
    model = default("stg")
    model.batch_size_ = 32
    assert [model._epochs(n_rows) for n_rows in (32, 49, 136, 5000)] == [1000, 500, 200, 100]


@pytest.mark.parametrize("n_classes", [0, 4])
@every_model
def test_a_prediction_depends_on_the_seed_and_its_own_row_alone(name, n_classes, recipe_of, rng):
    recipe = recipe_of(name, task_of(n_classes))
    fold, _ = awkward_fold(rng, n_classes, recipe.preprocessing)

    def outputs(rows):
        fitted = Fitted(recipe, briefly(recipe), 0, replace(fold, X_test=rows))
        return fitted.probabilities() if n_classes else fitted.predict()

    together = outputs(fold.X_test)
    np.testing.assert_array_equal(together, outputs(fold.X_test))
    among_strangers = outputs(np.r_[rng.normal(3, 5, (5, fold.X_test.shape[1])), fold.X_test[:3]])
    np.testing.assert_allclose(among_strangers[5:], together[:3], rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("n_classes", [0, 4])
@every_model
def test_random_draws_from_the_search_space_fit(name, n_classes, recipe_of, rng, traces):
    recipe = recipe_of(name, task_of(n_classes))
    fold, y = awkward_fold(rng, n_classes, recipe.preprocessing)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(n_classes))
    for _ in range(3):
        params = recipe.search.decode(study.ask(recipe.search.distributions()).params)
        assert Fitted(recipe, params | briefly(recipe), 0, fold).predict().shape == y.shape
    assert traces() == []


@pytest.fixture(scope="module")
def worker():
    worker = Worker()
    yield worker
    worker.end()


@every_model
def test_a_worker_keeps_to_one_thread_and_off_the_network(name, recipe_of, worker):
    recipe = recipe_of(name)
    main_thread, other_threads, calls = worker.call(fit_watched, recipe, briefly(recipe))
    assert other_threads < 0.02 + main_thread / 10
    assert not calls


@pytest.mark.parametrize("early_stopping", [False, True])
@pytest.mark.parametrize("name", OUR_ESTIMATORS)
def test_text_labels_one_column_and_pickling(name, early_stopping, recipe_of):
    recipe = recipe_of(name)
    X, y = np.linspace(-1, 1, 9)[:, None], np.array(["no", "maybe", "yes"]).repeat(3)
    params = briefly(recipe)
    if "early_stopping" in recipe.build({}, 0).get_params():
        params["early_stopping"] = early_stopping
    model = pickle.loads(pickle.dumps(recipe.build(params, 0).fit(X, y)))
    assert list(model.classes_) == ["maybe", "no", "yes"]
    np.testing.assert_array_equal(model.classes_[model.predict_proba(X).argmax(axis=1)], model.predict(X))


@pytest.mark.parametrize("name", NETWORKS)
def test_early_stopping_holds_out_whole_groups(name, recipe_of, monkeypatch):
    model, groups, masks = recipe_of(name).build({}, 0), np.arange(1200) // 4, []
    monkeypatch.setattr(model, "_fit_and_validate", lambda X, y, held, task, seed: masks.append(held))
    for given in groups, None:
        model.fit(groups[:, None], groups % 2, groups=given)
    told, untold = (set(groups[held]) & set(groups[~held]) for held in masks)
    assert masks[0].mean() == pytest.approx(0.15, abs=0.02)
    assert untold and not told


def test_a_network_uses_groups_only_if_it_stops_early():
    assert [default("stg").uses_groups(n_rows, 5) for n_rows in (999, 1000)] == [False, True]
    assert default("stg", early_stopping=True).uses_groups(20, 5)
    assert not default("stg", early_stopping=False).uses_groups(5000, 5)


def test_a_reduction_keeps_the_columns_that_the_training_labels_favour(recipe_of, rng):
    X = rng.normal(size=(60, 40))
    model = recipe_of("tab_transformer").build({"max_features": 2, "epochs": 1}, 0).fit(X, X[:, 7] + X[:, 31] > 0)
    assert list(model.columns_) == [7, 31]


@pytest.mark.parametrize("name", [name for name in MODELS if parsed(name).extra])
def test_a_model_without_its_extra_says_how_to_install_it(name, monkeypatch):
    for module in [module for module in sys.modules if module.partition(".")[0] in ("baselines", *EXTRAS)]:
        monkeypatch.delitem(sys.modules, module)
    for package in EXTRAS:
        monkeypatch.setitem(sys.modules, package, None)
    before = set(sys.modules)
    with pytest.raises(Unavailable, match=r"needs the package \w+\. .*make setup EXTRAS=all.*\[baselines\]"):
        parsed(name).check()
    for module in set(sys.modules) - before:
        del sys.modules[module]


def test_only_models_that_declare_an_extra_import_one():
    targets = {parsed(name).recipe.estimator["_target_"] for name in MODELS if not parsed(name).extra}
    modules = ", ".join(["benchmark.api.running", *(target.rpartition(".")[0] for target in targets)])
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; assert not set({EXTRAS}) & set(sys.modules)"], check=True
    )


def test_calibration_keeps_the_models_own_labels(recipe_of, rng):
    recipe = recipe_of("ridge")
    fold, _ = awkward_fold(rng, 2, "standardize")
    fitted = Fitted(recipe, {}, 0, fold)
    fitted.probabilities()
    own = recipe.build({}, 0).fit(fold.X_train, fold.y_train).predict(fold.X_test)
    np.testing.assert_array_equal(fitted.predict(), own)


def test_suites(bench):
    def models(suite):
        return {cell.id.model.name for cell in bench.cells("dataset=sklearn/iris", f"suite={suite}")}

    published = set(pd.read_csv(CONF.parent / "results" / "paper" / "accuracy.csv")["model"])
    assert models("paper") == published and len(published) == 46
    others = {"realmlp", "lassonet", "dynatab_authors", "ridge_cv_2048", "geneicl", "lasso_cv", "elastic_net_cv"}
    assert models("all") == set(ALL_MODELS)
    assert set(MODELS) == published | models("cheap") | others
    assert len(models("cheap")) >= 20
    assert len(models("classical")) == 12


def test_the_manual_lists_every_model():
    page = (CONF.parent / "docs" / "models.md").read_text()
    assert not [name for name in ALL_MODELS if f"`{name}`" not in page]


def test_every_network_trains_on_a_device_that_refuses_tensors_of_the_cpu():
    pytest.importorskip("deeptab")
    names = [name for name in NETWORKS if name != "realmlp"]  # its library takes only the devices that it knows
    names += [f"dynatab:{name}" for name in parsed("dynatab").recipe.search.entries["backbone"]["choices"]]
    command = [sys.executable, "-m", "tests.baselines.pretend_device", *names]
    lines = subprocess.run(command, capture_output=True, text=True, check=True, timeout=600).stdout.splitlines()
    assert dict(json.loads(line) for line in lines if line.startswith('["')) == dict.fromkeys(names, "")


@pytest.mark.gpu
@pytest.mark.parametrize("amp", [False, True])
@pytest.mark.parametrize("name", NETWORKS)
def test_every_network_trains_on_a_real_card(name, amp, rng, recipe_of):
    X, recipe = rng.normal(size=(40, 6)), recipe_of(name)
    if amp and "amp" not in recipe.build({}, 0).get_params():
        pytest.skip("its library has no mixed precision")
    model = recipe.build({"epochs": 3, "device": "cuda"} | ({"amp": True} if amp else {}), 0)
    before = torch.cuda.memory_stats().get("allocation.all.allocated", 0)
    model.fit(X, (X[:, 0] > 0).astype(int))
    assert torch.cuda.memory_stats()["allocation.all.allocated"] > before + 20
    assert np.isfinite(pickle.loads(pickle.dumps(model)).predict_proba(X)).all()
