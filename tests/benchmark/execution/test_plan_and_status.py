import resource
from dataclasses import replace

import pytest

from benchmark.cli.program import explained
from benchmark.execution import runner
from benchmark.execution.backlog import Backlog
from benchmark.execution.claims import claimed
from benchmark.execution.estimates import Estimates, duration, wall_seconds
from benchmark.specs.options import Options
from benchmark.specs.records import Outcome, Record, Status
from benchmark.specs.work import Work
from benchmark.store import plans as stored_plans
from benchmark.store.cells import Store
from tests.runs import FAULTY

RIDGE = "dataset=sklearn/iris", "model=ridge", "protocol=nested_5x5"


def test_plan_counts_the_fits_that_the_store_lacks(bench):
    assert bench.call("plan", *bench.words(*RIDGE, "budget=paper")) == 0
    assert "5 cells to run" in bench.out and "At most 3,755 fits" in bench.out  # 5 × (150 × 5 + 1)
    assert "can be far off" in bench.out and not bench.results.exists()
    runner.run(bench.cells(*RIDGE, "budget=smoke"), Store(bench.results), Options())
    assert bench.call("plan", *bench.words(*RIDGE, "budget=paper")) == 0
    assert "At most 3,705 fits" in bench.out and "can be far off" not in bench.out


def test_an_estimate_follows_the_measured_fits(bench):
    cell = bench.cells(*RIDGE, "budget=default")[0]
    estimates = Estimates([Record(cell.id, cell.setup, Outcome(Status.OK, seconds={"fit": 1.5, "predict": 0.5}))])
    work = replace(Work.of(cell.id.model, cell.setup), trials=10, pruning=False)
    assert estimates.seconds(work) == 2 * (10 * 5 + 1)
    assert estimates.seconds(work, stored_trials=4) == 2 * (6 * 5 + 1)
    assert estimates.seconds(replace(work, pruning=True)) < 102 < estimates.seconds(replace(work, rows=1500))
    assert (wall_seconds([4, 4, 4], 2), wall_seconds([9, 1], 2)) == (6, 9)
    assert [duration(s) for s in (5, 600, 7200, 864000)] == ["5 s", "10 min", "2.0 h", "10 days"]


def test_a_study_on_one_table_tells_what_trials_cost_on_another(bench):
    def record(dataset, budget, trials=0, **seconds):
        cell = bench.cells(f"dataset=sklearn/{dataset}", *RIDGE[1:], f"budget={budget}", "budget.pruning=false")[0]
        return Record(cell.id, cell.setup, Outcome(Status.OK, seconds=seconds, trials=trials))

    waiting = record("wine", "smoke")
    work = Work.of(waiting.id.model, waiting.setup)  # two trials of five fits, and the refit
    estimates = Estimates([record("iris", "default", fit=4.0), record("wine", "default", fit=8.0)])
    assert estimates.seconds(work) == 8 * 11
    estimates.add(record("iris", "smoke", trials=2, fit=1.0, tune=10.0))
    assert estimates.seconds(work) == 2 * 11
    assert estimates.seconds(replace(work, trials=0)) == 8


def test_the_longest_cells_start_first(bench):
    cells = bench.cells("dataset=sklearn/iris", "suite.models=[ridge,dummy,mlp,catboost]", *RIDGE[2:], "budget=paper")
    order = runner.in_order(Backlog.of(cells, Store(bench.results), Options()).pending, Estimates(), 2)
    seconds = [each.seconds(Estimates()) for each in order]
    longest = seconds.index(max(seconds))
    assert sum(seconds[:longest]) <= 20 and seconds[longest:] == sorted(seconds[longest:], reverse=True)


def test_status_tells_done_running_failed_and_waiting(bench):
    store, good = Store(bench.results), bench.cells(*RIDGE, "budget=smoke")
    bad = bench.cells(RIDGE[0], bench.model("bad", FAULTY), "protocol=cv5")[:1]
    assert bench.call("status", f"results_dir={store.root}") == 1 and "holds no run" in bench.err
    stored_plans.write(store, list(RIDGE), 2, good + bad)
    runner.run(good[:2] + bad, store, Options())
    with claimed(store.claim_path(good[2].id, good[2].claim_key)):
        assert bench.call("status", f"results_dir={store.root}") == 0
    assert "2 done, 1 running, 1 failed, 2 waiting. About" in bench.out and "fold 2: 0 of 2 trials" in bench.out
    assert f"out of order (log: {store.log_path(bad[0].id)})" in bench.out
    bench.call("status", f"results_dir={store.root}")
    assert "0 running, 1 failed, 3 waiting" in bench.out and "nothing is running it" in bench.out


def test_a_format_1_plan_opens_and_a_newer_one_is_refused(bench):
    entry = '["k", "iris  ridge", "claims/k", "studies/k.journal", ["ridge", "", 150, 4, 8, 5, true, 1, null]]'
    (path := bench.results / "plans" / "a.json").parent.mkdir(parents=True)
    for version, code, text in (1, 0, "1 waiting"), (99, 1, "format 99"):
        path.write_text(f'{{"format": {version}, "words": ["model=ridge"], "workers": 2, "cells": [{entry}]}}')
        assert bench.call("status", f"results_dir={bench.results}") == code
        assert text in bench.out + bench.err


def test_status_does_not_count_a_truncated_cell_as_done(bench):
    store, cells = Store(bench.results), bench.cells(*RIDGE, "budget=default")
    stored_plans.write(store, list(RIDGE), 2, cells)
    runner.run(cells, store, Options(workers=1))
    for cell, suffix in zip(cells, [".npz", ".json"], strict=False):
        path = store.cell_path(cell.id).with_suffix(suffix)
        path.write_bytes(path.read_bytes()[:-20])
    assert bench.call("status", f"results_dir={store.root}") == 0
    assert "3 done, 0 running, 0 failed, 2 waiting" in bench.out and bench.out.count("is damaged") == 2


def test_plan_says_what_it_cannot_test_or_price(bench):
    bench.model("new", "sklearn.dummy.DummyClassifier")
    bench.model("absent", "no_such_package.Model")
    assert bench.call("plan", "-cd", str(bench.conf), *bench.words("suite.models=[ridge,new,absent]")) == 0
    assert "warning: sklearn classification: 4 datasets are too few for Wilcoxon-Holm" in bench.out
    assert "could not price 20 cells, of new:" in bench.out and "20 unavailable cells, of absent" in bench.out


def test_a_limit_on_file_size_is_named_with_its_file(bench):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, before[1]))
    try:
        with pytest.raises(OSError) as raised:
            stored_plans.write(Store(bench.results), list(RIDGE), 2, bench.cells(*RIDGE))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert f"cannot write {bench.results / 'plans'}" in explained(raised.value) and "ulimit -f" in explained(
        raised.value
    )
