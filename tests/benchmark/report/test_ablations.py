import numpy as np
import pytest
from sklearn.datasets import load_wine

from benchmark.config.catalog import Catalog
from benchmark.evaluation.one_cell import run_cell
from benchmark.store.cells import Store
from tests.reports import artefacts, document_of, only, verdict

NAMES = [name for name in Catalog().names("experiment") if name.startswith("ablation_")]
WINE = "dataset=sklearn/wine"


@pytest.mark.parametrize("name", NAMES)
def test_each_arm_is_a_model_of_its_own_that_fits(bench, name):
    arms = [cell for cell in bench.cells(f"experiment={name}", WINE) if cell.id.fold == 0]
    assert len({cell.id.model.fingerprint for cell in arms}) == len(arms) > 2
    X, y = load_wine(return_X_y=True)
    for cell in arms:
        quick = {"epochs": 1} if cell.id.model.name == "dynatab" else {}
        assert cell.recipe.build(quick, 0).fit(X[::5, :5], y[::5]).predict(X[:3, :5]).shape == (3,)


def test_what_an_ablation_varies_leaves_the_search(bench):
    cell = bench.cells("experiment=ablation_clusters", WINE, "budget=quick")[0]
    assert "n_clusters" not in cell.recipe.search.entries and "metric" in cell.recipe.search.entries


def test_tuned_arms_keep_their_columns_and_what_the_ablation_fixes(bench):
    searched = bench.cells("experiment=ablation_fusion", WINE, "budget=quick")[0].recipe.search.entries
    assert "metric" in searched and not {"max_features", "backbone"} & searched.keys()


def test_ridge_gets_the_columns_that_the_model_keeps(bench, rng):
    X, y = rng.normal(size=(30, 12)), np.arange(30) % 2
    cells = bench.cells("experiment=ablation_order", *bench.table(X, y), "model.classification.max_features=4")
    model, ridge = cells[0].recipe.build({"epochs": 1}, 0).fit(X, y), cells[-1].recipe.build({}, 0).fit(X, y)
    assert sorted(model.order_) == list(ridge[0].get_support(indices=True))
    assert cells[-1].setup.reduced_to == 4


def test_arms_are_tested_against_the_first_and_stay_out_of_the_ranks(bench):
    words = WINE, "model=knn", "budget=default"
    bench.run(*words)
    (bench.conf / "experiment").mkdir()
    (bench.conf / "experiment" / "ablation_k.yaml").write_text(
        "# @package _global_\nablation: {title: Neighbours, reference: ridge, arms: [{n_neighbors: [5, 140]}]}"
    )
    scores = bench.run(*words, "experiment=ablation_k")
    assert "Neighbours: knn on wine" in bench.out and "avg. rank" not in bench.out
    document = document_of(bench.results)
    table = only(document, "ablation_k").numbers.set_index("setting")
    assert list(table.index) == ["n_neighbors=5", "n_neighbors=140", "ridge on the same columns"]
    assert table["accuracy"].iloc[0] == pytest.approx(scores.query("model == 'knn'")["value"].mean())
    assert table["difference"].iloc[1] == pytest.approx(table["accuracy"].diff().iloc[1])
    assert "separates n_neighbors=5 from n_neighbors=140." in verdict(document)
    assert all(list(each.numbers.index) == ["knn"] for each in artefacts(document, "table_"))


def test_ordering_time_reports_the_seconds_of_a_fit(bench):
    cells = bench.cells("experiment=ablation_ordering_time", WINE, "ablation.arms=[{metric:[kl]}]")
    seconds = [run_cell(cell, Store(bench.results)).outcome.seconds["fit"] for cell in cells]
    table = only(document_of(bench.results), "ablation_ordering_time").numbers
    assert list(table["seconds"]) == pytest.approx([np.mean(seconds)]) and "accuracy" not in table


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["experiment=ablation_ordre"], 'Closest: "ablation_order"'),
        (["ablation=order"], "experiment=ablation_NAME"),
        (["experiment=ablation_order", "model=lasso"], 'unknown parameter "order"'),
        (["experiment=ablation_loss", "model.classification.loss=plain"], "varies loss"),
        (["experiment=ablation_order", "ablation.arms=[]"], "needs a title, and arms"),
        (["experiment=ablation_order", "ablation.reference=rigde"], 'Closest: "ridge"'),
    ],
)
def test_mistakes(bench, words, expected):
    assert bench.attempt(WINE, *words) == 1
    assert expected in bench.err and not bench.results.exists()
