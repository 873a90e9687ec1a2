"""The rows in results/leaderboard must be what today's code gives."""

import math
import random
import shlex
from collections import Counter, defaultdict

import numpy as np
import pytest

from benchmark.api.reporting import document_for
from benchmark.config.catalog import Catalog
from benchmark.config.report_jobs import report_job
from benchmark.evaluation.one_cell import run_cell
from benchmark.report.assembly.for_explorer import _command
from benchmark.report.document import Source
from benchmark.store.cells import Store
from benchmark.store.contents import Contents
from benchmark.store.leaderboard import ABLATIONS, FOLDER, Leaderboard, folder_of
from benchmark.store.rivals import with_rivals_apart
from scripts.release.manual_tables import pages
from tests.baselines.model_files import MODELS, parsed
from tests.reports import artefacts


@pytest.fixture(scope="module")
def records():
    return Leaderboard.read().records


def test_it_is_small_enough_for_the_wheel():
    assert 0 < sum(path.stat().st_size for path in FOLDER.rglob("*")) < 10_000_000


def test_no_models_file_has_changed_since_its_rows_ran(records):
    todays = {each: parsed(*each).recipe for each in {(r.id.model.name, r.id.task) for r in records if r.scores}}
    changed = {r.id.model.name for r in records if r.scores and r.setup.recipe != todays[r.id.model.name, r.id.task]}
    assert not changed, f"Run python -m scripts.release.leaderboard {' '.join(sorted(changed))}"


def test_the_ablations_are_of_todays_model_and_have_every_arm_on_every_fold(bench):
    by_series = defaultdict(list)
    for record in Leaderboard.read(folder_of(ABLATIONS)).records:
        by_series[record.setup.series.partition(" ")[0]].append(record)
    n_sets = {"order": 55, "size": 5} | dict.fromkeys(["fusion", "global_penalty", "rewiring", "backbone"], 16)
    assert by_series.keys() == n_sets.keys()
    for name, shipped in by_series.items():
        planned = bench.cells(f"experiment=ablation_{name}", "ablation.reference=null", "dataset=sklearn/wine")
        counts = Counter(r.id.model for r in shipped if r.scores)
        assert counts == {cell.id.model: 5 * n_sets[name] for cell in planned}, f"Run the ablation {name} again"


def test_the_papers_part_alone_sets_each_regime_beside_the_published_one():
    document = document_for(report_job(["source=leaderboard", "collection=paper"]))
    scores = document.data["scores"]
    assert set(scores.loc[scores["ablation"] == "", "regime"]) == {"hdlss", "ldlss", "mixed", "ldhss"}
    folders = {table.name.partition("/")[0] for table in artefacts(document, "beside_published")}
    assert {"hdlss_classification_nested_5x5_paper", "ldlss_classification_nested_5x5_default"} <= folders
    ablations = artefacts(document, "ablation_")
    assert len(ablations) == 6 and {table.source for table in ablations} == {Source.LEADERBOARD}


def test_every_cheap_model_has_every_fold_of_every_wide_set(records):
    folds = defaultdict(set)
    for record in (r for r in records if r.id.protocol.name == "repeated_3x5"):
        folds[record.id.model.name].add((record.id.dataset.name, record.id.repeat, record.id.fold))
    for name in Catalog().file("suite", "cheap")["models"]:
        n_sets = 72 if parsed(name, "regression").recipe.estimator else 60
        assert len(folds[name]) >= 15 * n_sets, name
    counts = Counter(
        r.id.model.name
        for r in records
        if r.id.task == "survival" and r.id.protocol.name == "repeated_3x5" and r.scores
    )
    assert counts == dict.fromkeys(Catalog().file("suite", "cheap")["survival"], 15 * 18)


def test_the_slow_rivals_meet_the_cheap_models_on_the_same_rows_and_leave_the_sample_whole():
    shipped = Leaderboard.read()
    rows = defaultdict(set)
    for r in (r for r in shipped.records if r.id.regime == "wide" and r.id.repeat == 0 and r.scores):
        rows[r.id.dataset.name, r.id.fold].add(shipped.test_rows[r.id.key])
    assert {len(hashes) for hashes in rows.values()} == {1}
    apart = with_rivals_apart(shipped.records)
    assert {r.id.dataset.name for r in apart if table_of(r) == ("wide", "nested_5x5", "default")} == set(sampled_sets())
    counts = Counter((r.id.task, r.id.model.name) for r in apart if r.id.regime == "rivals")
    assert counts["classification", "dynatab"] == counts["classification", "ridge"] == 5 * 60
    assert counts["survival", "dynatab"] == counts["survival", "geneicl"] == counts["survival", "ridge_rank"] == 5 * 18
    assert set(counts.values()) == {5 * 60, 5 * 18} and len({r.id.key for r in apart}) == len(apart)


def table_of(record):
    return record.id.regime, record.id.protocol.name, record.id.budget.name


def test_every_tuned_model_has_every_wide_set_and_the_same_number_of_trials(records):
    tuned = [r for r in records if table_of(r) == ("wide", "nested_5x5", "quick") and r.scores]
    assert {r.outcome.trials + r.outcome.failed_trials for r in tuned if r.setup.recipe.search.entries} == {8}
    for name, n_folds in Counter(r.id.model.name for r in tuned).items():
        has_regression = parsed(name, "regression").recipe.estimator and name != "svm"  # as the manual says
        assert n_folds == 5 * (72 if has_regression else 60), name


def sampled_sets():
    return Catalog().compose("run", ["experiment=leaderboard_sample"]).values["datasets"]


def test_the_sample_is_drawn_by_seed_from_each_field_in_turn():
    catalog, fields, rng = Catalog(), defaultdict(list), np.random.default_rng(0)
    for name in (name for name in catalog.names("dataset") if name.startswith("wide/")):
        file = catalog.file("dataset", name)
        if file["task"] == "classification" and not file.get("leak"):
            fields[file["field"]].append(name.removeprefix("wide/"))
    shuffled = [rng.permutation(fields[field]).tolist() for field in rng.permutation(sorted(fields))]
    in_turn = sorted((place, i, name) for i, names in enumerate(shuffled) for place, name in enumerate(names))
    assert sampled_sets() == sorted(name for _, _, name in in_turn[:16])


def test_the_sample_has_a_score_on_every_fold_for_every_model_but_those_that_the_manual_names(records):
    folds = defaultdict(set)
    for record in (r for r in records if table_of(r) == ("wide", "nested_5x5", "default") and r.scores):
        folds[record.id.model.name].add((record.id.dataset.name, record.id.fold))
    expected = {(name, fold) for name in sampled_sets() for fold in range(5)}
    lacking = {name for name in MODELS if not expected <= folds[name]}
    assert lacking == {"dynatab_authors", "tabpfn_v1", "tabpfn_v2"}


def test_a_seeded_sample_run_again_gives_the_shipped_scores(records, bench, mirror):
    quick = [r for r in records if r.id.regime == "wide" and r.scores and r.outcome.seconds["fit"] < 0.3]
    untuned = [r for r in quick if r.id.budget.name == "default"]
    tuned = [r for r in quick if 0 < r.outcome.seconds["tune"] < 1]
    for shipped in random.Random(0).sample(untuned, 8) + random.Random(0).sample(tuned, 3):
        which = shipped.id
        words = f"dataset=wide/{which.dataset.name}", f"model={which.model.name}", f"protocol={which.protocol.name}"
        cells = bench.cells(*words, f"budget={which.budget.name}", f"data_mirror={mirror}")
        (cell,) = (cell for cell in cells if cell.id.key == which.key)
        stored = {name: score for name, score in shipped.scores.items() if not math.isnan(score)}
        scores = run_cell(cell, Store(bench.results)).scores
        assert stored and {name: scores[name] for name in stored} == pytest.approx(stored, abs=1e-4)


def test_the_manuals_tables_are_current():
    for page, current in pages():
        assert page.read_text(encoding="utf-8") == current, "Run python -m scripts.release.manual_tables"


def test_the_command_that_the_page_gives_for_a_model_plans_its_row(bench, mirror):
    scored = [r for r in Contents.of_leaderboard().records if r.scores]
    scored = [r for r in scored if not r.setup.ablation]  # the page gives no command for an arm
    kinds = {
        (r.id.regime, r.id.task, r.id.dataset.overrides, r.id.budget.name, len(r.id.model.overrides.split(","))): r
        for r in scored
    }
    for r in kinds.values():
        cell = bench.cells(*shlex.split(_command(r))[2:], f"data_mirror={mirror}")[0]
        for part in "dataset", "model", "protocol", "budget":
            assert getattr(cell.id, part).fingerprint == getattr(r.id, part).fingerprint, _command(r)
