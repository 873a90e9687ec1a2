"""The script that runs rows and writes them to the leaderboard."""

from collections import Counter

import pytest

from benchmark.store import leaderboard
from benchmark.store.leaderboard import Leaderboard
from scripts.release.leaderboard import bring_up_to_date
from scripts.release.leaderboard_tables import Run

RUN = Run(["budget=default"], ["dummy", "ridge"], ["iris", "wine"])


@pytest.fixture
def release(bench, monkeypatch):
    """Runs the script on an empty leaderboard, and counts the folds that it then has."""
    monkeypatch.setattr(leaderboard, "FOLDER", bench.root / "board")

    def release(models=(), datasets=(), export_only=False):
        bring_up_to_date(RUN, list(models), list(datasets), bench.words("workers=1"), export_only)
        return Counter((r.id.model.name, r.id.dataset.name) for r in Leaderboard.read().records)

    return release


def test_one_dataset_ships_alone_and_the_rest_follow_as_what_is_lacking(release, bench):
    assert release(["ridge"], ["wine"]) == {("ridge", "wine"): 5}
    assert len(bench.records()) == 5
    assert release() == {(model, dataset): 5 for model in RUN.models for dataset in RUN.datasets}


def test_a_dataset_of_another_table_runs_nothing(release, bench):
    assert not release(["ridge"], ["colon"])
    assert not bench.results.exists()


def test_a_model_waits_for_every_dataset_that_was_asked_for(release, bench):
    bench.run("datasets=[wine]", "model=ridge", "budget=default")
    assert not release(["ridge"], export_only=True)
    assert release(["ridge"], ["wine"], export_only=True) == {("ridge", "wine"): 5}
