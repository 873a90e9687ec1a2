import re

import numpy as np
import pandas as pd
import pytest
import torch
from scipy import io
from sklearn import datasets
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import f_classif, f_regression
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

import benchmark
from dynatab import DynamicFeatureOrdering, DynaTabClassifier, DynaTabRegressor
from dynatab.nn.backbones import BACKBONES

VARIANTS = ["paper", "plus"]
variants = pytest.mark.parametrize("variant", VARIANTS)


@parametrize_with_checks(
    [DynamicFeatureOrdering(), DynaTabClassifier("plus", epochs=15), DynaTabRegressor("paper", epochs=5)]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@variants
def test_the_classifier_learns(variant):
    X, y = datasets.load_wine(return_X_y=True)
    assert cross_val_score(DynaTabClassifier(variant, random_state=0), X, y, cv=3).mean() > 0.9


@variants
@pytest.mark.parametrize("backbone", BACKBONES)
def test_every_backbone_reaches_93_percent_on_wdbc(variant, backbone):
    X, y = datasets.load_breast_cancer(return_X_y=True)
    assert cross_val_score(DynaTabClassifier(variant, backbone=backbone, random_state=0), X, y, cv=2).mean() > 0.93


@variants
@pytest.mark.parametrize("backbone", BACKBONES)
def test_every_backbone_beats_the_largest_class_on_colon(mirror, variant, backbone):
    colon = io.loadmat(mirror / "colon" / "colon.mat")
    columns = 256 if variant == "paper" else "auto"  # on all 2,000, the five backbones take a minute
    model = DynaTabClassifier(variant, backbone=backbone, max_features=columns, random_state=0)
    assert cross_val_score(model, colon["X"], colon["Y"].ravel(), cv=2).mean() > 40 / 62


@pytest.mark.parametrize("backbone", BACKBONES)
def test_every_backbone_trains_with_amp(backbone):
    X, y = datasets.load_wine(return_X_y=True)
    assert DynaTabClassifier(backbone=backbone, amp=True, epochs=10, random_state=0).fit(X, y).score(X, y) > 0.9


def test_the_paper_variant_beats_the_largest_class_on_poker_hand(mirror):
    poker = benchmark.load_dataset("ldhss/poker_hand", data_mirror=mirror, download=False)
    model = DynaTabClassifier("paper", d_model=32, random_state=0).fit(poker.X[:20_000], poker.y[:20_000])
    assert model.score(poker.X[20_000:], poker.y[20_000:]) > 0.53  # half of all hands are of that class


@variants
def test_the_regressor_is_close_to_ridge(variant):
    X, y = datasets.load_diabetes(return_X_y=True)
    ridge = cross_val_score(RidgeCV(), X, y).mean()
    assert cross_val_score(DynaTabRegressor(variant, random_state=0), X, y).mean() > ridge - 0.05


def test_the_reduction_keeps_the_columns_with_the_highest_f_score(rng):
    X, labels, values = rng.normal(size=(45, 60)), np.arange(45) % 3, rng.normal(size=45)
    for estimator, y, f_test in (DynaTabClassifier, labels, f_classif), (DynaTabRegressor, values, f_regression):
        kept = estimator("paper", max_features=10, epochs=1).fit(X, y).order_
        assert set(kept) == set(np.argsort(f_test(X, y)[0])[-10:])


def test_the_seed_decides_the_fit_and_the_callers_random_state_is_kept(rng):
    X, y = rng.normal(size=(30, 50)), np.arange(30) % 2
    state = torch.get_rng_state()
    a, b, c = (DynaTabClassifier(epochs=3, random_state=seed).fit(X, y).predict_proba(X) for seed in (0, 0, 1))
    assert np.array_equal(a, b) and not np.array_equal(a, c)
    assert torch.equal(state, torch.get_rng_state())


def test_a_bad_argument_is_named():
    X, y = np.eye(4), [0, 1, 0, 1]
    with pytest.raises(ValueError, match=r"'variant'.*'pluss'"):
        DynaTabClassifier("pluss").fit(X, y)
    with pytest.raises(ValueError, match="d_model=16 is not a multiple of n_heads=3"):
        DynaTabClassifier(n_heads=3).fit(X, y)


def awkward(name, rng):
    y = np.arange(33) % 2
    X, params = np.column_stack([y + 0.1 * rng.normal(size=33), rng.normal(size=33)]), {}
    match name:
        case "constant, duplicate and all-missing columns":
            X = np.column_stack([X, X, np.full(33, 0.1), np.full(33, np.nan)])
        case "unsigned integers":
            X = (30 * X + 100).astype(np.uint8)
        case "one column":
            X = X[:, :1]
        case "more clusters than rows":
            params = {"n_clusters": 50}
        case "a class with one row":
            y[0], X[0, 0], params = 2, 5, {"early_stopping": True}
        case "a last batch of one row":
            params = {"batch_size": 32}
    return X, y, params


@variants
@pytest.mark.parametrize(
    "name",
    [
        "constant, duplicate and all-missing columns",
        "unsigned integers",
        "one column",
        "more clusters than rows",
        "a class with one row",
        "a last batch of one row",
    ],
)
@pytest.mark.filterwarnings("error")
def test_awkward_tables_work(rng, variant, name):
    X, y, params = awkward(name, rng)
    assert DynaTabClassifier(variant, random_state=0, **params).fit(X, y).score(X, y) > 0.9


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1.0], [np.inf]], [0, 1], "infinity"),
        ([[1.0], [2.0]], ["a", "a"], "only one class"),
        ([[1.0], [2.0], [3.0]], ["a", None, "b"], "NaN or None, first in row 1"),
        ([[1.0], [2.0], [3.0]], ["a", np.nan, "b"], "NaN or None, first in row 1"),
        ([[1.0], [2.0], [3.0]], np.array([0.1, 0.2, 0.3], dtype=object), "continuous"),
        (pd.DataFrame({"dose": ["1.5", "2", "?"]}), [0, 1, 0], r"'dose' holds numbers and also '\?'"),
    ],
)
def test_bad_data_is_refused_and_leaves_no_stale_model(X, y, message):
    model = DynaTabClassifier(epochs=1).fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict([[0]])


@pytest.mark.parametrize(
    "labels",
    [
        np.array([True, False]),
        np.array([-7, 10**12]),
        np.array([2.0, 5.0]),
        np.array([3, "other"], dtype=object),
        np.array(["2020-01", "2021-06"], dtype="datetime64[D]"),
        pd.Categorical(["z", "a"]),
        pd.array(["é", "b"], dtype="string"),
    ],
)
def test_labels_of_any_type_come_back(labels):
    codes = np.arange(10) % 2
    model = DynaTabClassifier(epochs=30, random_state=0).fit(codes[:, None], labels[codes])
    assert list(model.predict([[0], [1]])) == list(labels)
    assert list(model.classes_[model.predict_proba([[0], [1]]).argmax(axis=1)]) == list(labels)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
@pytest.mark.filterwarnings("error")
def test_a_dataframe_with_text_and_missing_values(rng, dtype):
    site = pd.Series(rng.choice(["liver", "lung", "skin", None], 120)).astype(dtype)
    count = pd.array(rng.choice([1, 2, 3, None], 120), dtype="Int64")
    table = pd.DataFrame({"noise": rng.normal(size=120), "site": site, "count": count, "empty": None, "flag": True})
    y, before = site.isin(["lung"]), table.copy()
    model = DynaTabClassifier(random_state=0).fit(table, y)
    pd.testing.assert_frame_equal(table, before)
    assert model.score(table, y) == 1
    importances = model.feature_importances_
    assert list(importances.index) == list(table.columns) and importances.sum() == pytest.approx(1)
    assert importances["site"] > 0.8 and importances["empty"] == 0
    unseen, missing = (model.predict_proba(table.assign(site=value)) for value in ("bone", np.nan))
    np.testing.assert_array_equal(unseen, missing)
    with pytest.raises(ValueError, match="feature names"):
        model.predict(table[table.columns[::-1]])


@variants
def test_importances_point_at_the_planted_columns(rng, variant):
    X = rng.normal(size=(300, 40))
    importances = DynaTabRegressor(variant, random_state=0).fit(X, X[:, 7] - 2 * X[:, 31]).feature_importances_
    assert list(np.argsort(importances)[-2:]) == [7, 31]


def test_rows_held_out_for_early_stopping_choose_no_columns(rng):
    """Had they helped to choose among 3,000 noise columns, they would be predicted well."""
    model = DynaTabClassifier(max_features=50, early_stopping=True, validation_fraction=0.4, random_state=0)
    model.fit(rng.normal(size=(100, 3000)), np.arange(100) % 2)
    assert min(model.validation_curve_) > 0.6
    assert len(model.loss_curve_) < 50


@pytest.mark.parametrize(("variant", "n_columns"), [("paper", 3), ("plus", 3), ("plus", 41)])
def test_by_default_a_small_class_keeps_its_share(variant, n_columns):
    X, y = np.zeros((40, n_columns)), np.arange(40) < 4
    model = DynaTabClassifier(variant, label_smoothing=0.0, learning_rate=0.1, batch_size=40, random_state=0).fit(X, y)
    assert model.predict_proba(X[:1])[0, 1] == pytest.approx(0.1, abs=0.02)


def test_class_weights_lift_the_small_class():
    X, y = np.zeros((40, 1)), np.arange(40) < 4
    for class_weight, expected in ("balanced", 0.5), (None, 0.1), ({True: 3}, 0.25):
        model = DynaTabClassifier("paper", class_weight=class_weight, batch_size=40, random_state=0).fit(X, y)
        assert model.predict_proba(X[:1])[0, 1] == pytest.approx(expected, abs=0.02)


@variants
@pytest.mark.parametrize("backbone", BACKBONES)
def test_every_backbone_learns_an_interaction(rng, variant, backbone):
    """The sets above can be learnt with no backbone at all; this cannot."""
    X = rng.normal(size=(900, 2))
    y = X[:, 0] * X[:, 1] > 0
    model = DynaTabClassifier(variant, backbone=backbone, epochs=20, random_state=0).fit(X[:600], y[:600])
    assert model.score(X[600:], y[600:]) > 0.8


def test_a_skewed_column_of_a_narrow_table_is_not_clipped(rng):
    X = rng.lognormal(size=(500, 3))
    assert DynaTabRegressor(random_state=0).fit(X[:400], X[:400, 0]).score(X[400:], X[400:, 0]) > 0.99


def test_numbers_as_text_an_empty_text_column_and_nullable_labels(rng):
    table = pd.DataFrame({"dose": rng.normal(size=60), "note": [None] * 59 + ["late"]})
    y = (table["dose"] > 0).astype("Int64")
    model = DynaTabClassifier(epochs=5, random_state=0)
    expected = model.fit(table[:50], y[:50]).predict_proba(table[50:])
    as_text = table.astype({"dose": str})
    np.testing.assert_allclose(model.fit(as_text[:50], y[:50]).predict_proba(as_text[50:]), expected)
    assert model.classes_.dtype.kind == "i"


def test_numpy_scalars_as_parameters():
    params = {"batch_size": np.int64(2), "d_model": np.int64(8), "use_dma": np.True_, "amp": np.False_}
    model = DynaTabClassifier(backbone="dae_mha_lstm", epochs=1, **params).fit(np.eye(4), [0, 1, 0, 1])
    assert model.predict_proba(np.eye(4)).shape == (4, 2)


@pytest.mark.parametrize("estimator", [DynaTabClassifier, DynaTabRegressor])
def test_the_docstring_gives_every_parameter_with_its_default(estimator):
    documented = re.findall(r"^(\w+) : .*default=(.+)$", estimator.__doc__, re.MULTILINE)
    defaults = [(name, repr(value).replace("'", '"')) for name, value in estimator().get_params().items()]
    assert sorted(documented) == defaults


@variants
def test_settings_hold_what_auto_became(variant):
    model = DynaTabClassifier(variant, epochs=1)
    assert not hasattr(model, "settings_")
    settings = model.fit(np.eye(4), [0, 1, 0, 1]).settings_
    assert settings.keys() == model.get_params().keys() and "auto" not in settings.values()
    assert (settings.epochs, settings["batch_size"]) == (1, 8 if variant == "paper" else 64)
