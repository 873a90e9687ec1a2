import itertools
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.report.document import Chart, Source, Table
from benchmark.report.sections.cost import pareto_front
from benchmark.specs.records import now
from benchmark.store.cells import Store
from tests.reports import artefacts, document_of, only, put, verdict

FOLDER = "hdlss_classification_cv5_quick"


def test_protocols_and_budgets_are_never_averaged(tmp_path):
    right = {("cv5", "quick"): 5, ("cv5", "paper"): 7, ("flat", "quick"): 9, ("nested_5x5", "quick"): 4}
    for (protocol, budget), n in right.items():
        for dataset, (worse, model) in itertools.product("pq", enumerate("abcd")):
            put(tmp_path, dataset, model, (n - worse, n - worse), protocol=protocol, budget=budget)
    document = document_of(tmp_path)
    for (protocol, budget), n in right.items():
        table = only(document, f"hdlss_classification_{protocol}_{budget}/table_accuracy")
        assert table.numbers.at["a", "mean"] == pytest.approx(n / 10)
        assert f"protocol {protocol}" in table.title and f"budget {budget}" in table.title
    tests = document.data["tests"].query("metric == 'accuracy'")
    assert sorted(zip(tests["protocol"], tests["budget"], strict=True)) == sorted(right)
    assert sorted(only(document, "top_and_bottom").numbers["top"]) == pytest.approx([0.35, 0.45, 0.65, 0.85])
    assert all("OPTIMISTIC" in each.title for each in artefacts(document, kind=Table | Chart) if "n_flat" in each.name)


def test_flat_tuning_is_set_against_the_same_test_folds(tmp_path):
    for dataset, flat in [("p", (9, 8)), ("q", (7, 7))]:
        put(tmp_path, dataset, "a", flat, protocol="flat")
        put(tmp_path, dataset, "a", (7, 7), protocol="nested_5x5")
    put(tmp_path, "p", "a", (0, 0), protocol="nested_5x5", seed=1)  # other folds, as are those of r
    put(tmp_path, "r", "a", (9, 9), protocol="flat")
    put(tmp_path, "r", "a", (1, 1, 1), protocol="nested_5x5")
    document = document_of(tmp_path)
    gaps = only(document, "optimism").numbers.set_index("dataset")["overstatement"]
    assert gaps.to_dict() == pytest.approx({"p": 0.15, "q": 0})
    assert "changes accuracy by 7.5 points on average over 2 pairs" in verdict(document)


def test_accuracy_by_trials_takes_the_folds_that_every_budget_has(tmp_path):
    for budget, n in [("default", 5), ("quick", 7), ("paper", 6)]:
        put(tmp_path, "p", "a", (n, n), budget=budget)
    put(tmp_path, "q", "a", (10, 10), budget="paper")
    row = only(document_of(tmp_path), "trials").numbers.iloc[0]
    assert list(row[["0 trials, default", "8 trials, quick", "150 trials, paper", "datasets"]]) == [0.5, 0.7, 0.6, 1]


def test_tuned_rows_are_set_beside_untuned_ones_of_another_protocol_only_on_the_same_folds(tmp_path):
    for dataset, untuned in ("p", (5, 5)), ("q", (1, 1, 1)):
        put(tmp_path, dataset, "a", (7, 7), protocol="nested_5x5", budget="quick")
        put(tmp_path, dataset, "a", untuned, protocol="repeated_3x5", budget="default")
    row = only(document_of(tmp_path), "trials").numbers.iloc[0]
    assert list(row[["protocol", "0 trials, default", "8 trials, quick", "datasets"]]) == ["nested_5x5", 0.5, 0.7, 1]


def test_a_few_untuned_rows_of_another_protocol_do_not_narrow_a_table_of_two_budgets(tmp_path):
    for dataset in "pq":
        for budget in "quick", "paper":
            put(tmp_path, dataset, "a", (7, 7), protocol="nested_5x5", budget=budget)
    put(tmp_path, "p", "a", (5, 5), protocol="cv5", budget="default")
    assert list(only(document_of(tmp_path), "trials").numbers["datasets"]) == [2]


def test_tuning_is_judged_by_its_objective_on_the_ranked_sets(tmp_path):
    for gain, (dataset, leak) in enumerate([("p", ""), ("q", ""), ("r", ""), ("s", ""), ("t", ""), ("u", "It leaks.")]):
        data = {"rows": 40 * (gain + 1), "columns": 500, "leak": leak}
        for protocol, budget, right in ("cv5", "default", 2), ("cv5", "quick", 2 + gain), ("flat", "quick", 2 + gain):
            folds = (right + (protocol == "flat") * gain // 2,) * 2
            put(tmp_path, dataset, "a", folds, protocol=protocol, budget=budget, data=data, objective="auc")
    document = document_of(tmp_path)
    trials = only(document, "trials")
    assert "test AUC" in trials.title
    # The gains are 0 to 0.4, whose standard error is 0.0707; t is 2.776.
    expected = [5, 0.2, 0.003676, 0.396324]
    assert list(trials.numbers.iloc[0][["datasets", "gain", "gain_low", "gain_high"]]) == pytest.approx(expected, 1e-3)
    assert "changes AUC by 0.080 on average" in verdict(document)
    assert "5 datasets counted once, the change is 0.080 (95% interval -0.024 to 0.184)." in verdict(document)
    (points, _) = only(document, "optimism", Chart).draw().axes[0].lines
    np.testing.assert_allclose(points.get_xydata(), [[40, 0], [80, 0], [120, 0.1], [160, 0.1], [200, 0.2]], atol=1e-9)


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4)), min_size=1, max_size=8))
def test_the_pareto_front(points):
    expected = [
        not any(t <= time and s >= score and (t, s) != (time, score) for t, s in points) for time, score in points
    ]
    assert list(pareto_front(*np.array(points, dtype=float).T)) == expected


def test_score_against_time(tmp_path):
    for model, right, seconds in [("fast", 6, 0.1), ("good", 9, 5.0), ("neither", 8, 9.0)]:
        for dataset, factor in [("p", 1), ("q", 3)]:
            put(tmp_path, dataset, model, (right, right), seconds=factor * seconds)
    table = only(document_of(tmp_path), "time").numbers.set_index("model")
    assert table["on_front"].to_dict() == {"fast": True, "good": True, "neither": False}
    assert table.at["good", "fit_seconds"] == 10


def test_measured_cells_stand_beside_published_ones(tmp_path):
    put(tmp_path, "colon", "dynatab", (9, 8, 9, 8, 9), data={"rows": 62, "columns": 2000})
    put(tmp_path, "allaml", "dynatab", (5, 5, 5, 5, 6), cautions=["a stand-in."], data={"rows": 70, "columns": 7129})
    put(tmp_path, "arcene", "dynatab", (9, 9, 9, 9, 8), variant="corrected")
    put(tmp_path, "lung", "dynatab", (9, 9, 9, 9, 8), data={"path": "/mine/lung.csv"})
    put(tmp_path, "colon", "ridge", (9, 9, 9, 9, 9))
    document = document_of(tmp_path)
    table = only(document, "audit")
    rows = table.numbers.set_index("dataset")
    assert rows["exceeds_noise"].to_dict() == {"allaml": True, "colon": False}
    assert list(rows.loc["colon", ["measured", "published", "difference"]]) == pytest.approx([0.86, 0.8571, 0.0029])
    assert table.source is Source.MEASURED_AND_PUBLISHED
    assert "arcene (corrected) is left out: it is not the paper's set-up." in table.notes
    assert [note for note in table.notes if "B.1" in note] == ["allaml is 70 × 7129 here, and 72 × 7129 in Table B.1."]
    assert table.cautions == ["Warning for allaml: a stand-in."]
    assert "0 lie above the published accuracy and 1 below" in verdict(document)
    assert {each.source for each in artefacts(document, kind=Table | Chart) if each is not table} == {Source.MEASURED}


def test_both_sides_are_ranked_on_the_models_and_datasets_that_they_share(tmp_path):
    for dataset in "colon", "allaml", "not_the_papers":
        for model, right in ("svm", 9), ("lasso", 8), ("dynatab", 7), ("ridge", 10):  # the paper has no ridge
            put(tmp_path, dataset, model, (right,) * 5)
    document = document_of(tmp_path)
    table = only(document, "beside_published").numbers.set_index("model")
    assert table["measured_rank"].to_dict() == {"svm": 1, "lasso": 2, "dynatab": 3}
    assert table["published_rank"].to_dict() == {"svm": 3, "lasso": 2, "dynatab": 1}
    assert table.at["dynatab", "measured_accuracy"] == pytest.approx(0.7)
    assert table.at["dynatab", "published_accuracy"] == pytest.approx((0.9231 + 0.8571) / 2)  # Table E.1
    ours, theirs = (only(document, f"cd_shared_{side}", Chart) for side in ("measured", "published"))
    assert (ours.source, theirs.source) == (Source.MEASURED, Source.RANKED_FROM_PUBLISHED)
    assert (ours.data()["model"].iloc[0], theirs.data()["model"].iloc[0]) == ("svm", "dynatab")


def test_a_second_version_of_a_dataset_or_a_model_does_not_stop_the_shared_ranks(tmp_path):
    for dataset in "colon", "allaml":
        for model, right in ("svm", 9), ("lasso", 8), ("dynatab", 7):
            put(tmp_path, dataset, model, (right,) * 5)
    store = Store(tmp_path)
    for record in list(store.records(print)):
        cell = record.id
        if cell.dataset.name == "colon":
            cell = replace(cell, dataset=replace(cell.dataset, fingerprint="changed"))
            store.write(replace(record, id=cell, outcome=replace(record.outcome, finished=now())))
        if cell.model.name == "dynatab":
            store.write(replace(record, id=replace(cell, model=replace(cell.model, overrides="d_model=8"))))
    table = only(document_of(tmp_path), "beside_published")
    assert set(table.numbers["model"]) == {"svm", "lasso", "dynatab"}
    assert any("Left out" in note and "dynatab (d_model=8)" in note for note in table.notes)


def test_failed_and_missing_cells_are_listed_and_fewer_folds_are_no_gap(tmp_path):
    put(tmp_path, "p", "a", (5, None, 5))
    put(tmp_path, "p", "b", (5, 5, 5))
    put(tmp_path, "grouped", "b", (5, 6))
    document = document_of(tmp_path)
    gaps = only(document, "gaps").numbers[["dataset", "model", "status", "cells"]]
    assert gaps.to_numpy().tolist() == [["p", "a", "failed", 1], ["grouped", "a", "missing", 2]]
    assert any(
        "3 test folds for each seed (0), and 2 on grouped" in n
        for n in only(document, f"{FOLDER}/table_accuracy").notes
    )


def test_the_top_models_are_ranked_again_among_themselves(tmp_path):
    for dataset, scores in {"p": [10, 9, 8, 7, 6, 5, 4, 3], "q": [10, 9, 8, 7, 6, 4, 3, 5]}.items():
        for model, n in zip("abcdefgh", scores, strict=True):
            put(tmp_path, dataset, model, (n, n))
    document = document_of(tmp_path)
    top = only(document, f"{FOLDER}/top6_accuracy")
    assert list(top.numbers.loc["f", ["avg. rank", "avg. rank of all"]]) == [6, 6.5]
    assert any("biases the tests" in note for note in top.notes)
    assert "2 datasets are too few for" in verdict(document)
    ranks = only(document, f"{FOLDER}/ranks_accuracy").numbers.loc["h", ["rank", "low", "high", "win_rate"]]
    assert list(ranks) == pytest.approx([7, 6, 8, 2 / 14])


def test_tuned_parameters(tmp_path):
    put(tmp_path, "p", "a", (5, 5, 5), params=[{}, {"C": 0.25, "kernel": "rbf"}, {"C": 0.25, "kernel": "poly"}])
    chosen = only(document_of(tmp_path), "parameters").text.set_index("parameter")["chosen"]
    assert chosen.to_dict() == {"C": "0.25 ×2, 1", "kernel": "default, rbf, poly"}


def test_a_run_gives_the_datasets_dimension_the_command_and_the_versions(bench, rng):
    X = np.repeat(rng.normal(size=(40, 3)), 20, axis=1)
    bench.run(*bench.table(X, np.arange(40) % 4 == 0), "model=dummy", "protocol=cv5")
    document = document_of(bench.results)
    assert list(only(document, "datasets").numbers.loc[0, ["rows", "columns", "largest_class"]]) == [40, 60, 30]
    page = (bench.results / "report" / "index.html").read_text()
    assert "dataset.target=label model=dummy protocol=cv5" in page and f"numpy {np.__version__}" in page
    assert not re.search(r"\bFOE\b|Table B\.1|(hdlss|mixed) classification", page[: page.index('id="payload"')])
    bench.run("dataset=sklearn/iris", "model=dummy", "protocol=cv5")
    document = document_of(bench.results)
    assert only(document, "foe").numbers["dataset"].tolist() == ["iris"]
    assert set(only(document, "components").numbers["components"]) == {2, 3, 4}
    for path in bench.results.glob("profiles/*"):
        path.write_text("{")
    assert not artefacts(document_of(bench.results), "foe")


def test_regression_on_each_dataset(bench, rng):
    for name in "pq":
        X = rng.normal(size=(40, 2))
        table = bench.table(X, X[:, 0] + rng.normal(size=40) / 4, f"{name}.csv")
        scores = bench.run(*table, "suite.models=[ridge,dummy]", "budget=default")
    panels = only(document_of(bench.results), "datasets_", Chart).draw().axes
    drawn = {axes.get_title(): list(axes.lines[0].get_xdata()) for axes in panels}
    means = scores.groupby(["dataset", "model"])["value"].mean()
    assert drawn == {name: pytest.approx([means[name, "ridge"], means[name, "dummy"]]) for name in "pq"}
