"""The script that runs rows and writes them to the leaderboard."""

from collections import Counter

import pytest

from benchmark.store import leaderboard
from benchmark.store.leaderboard import Leaderboard
from scripts.release import leaderboard as script
from scripts.release.leaderboard_tables import Run

RUN = Run(["budget=default"], ["dummy", "ridge"], ["iris", "wine"])


@pytest.fixture
def release(bench, monkeypatch):
    """Runs the script on an empty leaderboard, and counts the folds that it then has."""
    monkeypatch.setattr(leaderboard, "FOLDER", bench.root / "board")
    monkeypatch.setattr(script, "tables", lambda catalog: {"small": [RUN]})
    _, *settings = bench.words("workers=1")

    def release(*words):
        script.main([*words, f"--store={bench.results}", *(f"--set={setting}" for setting in settings)])
        return Counter((r.id.model.name, r.id.dataset.name) for r in Leaderboard.read().records)

    return release


def test_one_dataset_ships_alone_and_the_rest_follow_as_what_is_lacking(release, bench):
    assert release("ridge", "--dataset=wine") == {("ridge", "wine"): 5}
    assert len(bench.records()) == 5
    assert release() == {(model, dataset): 5 for model in RUN.models for dataset in RUN.datasets}


def test_a_dataset_of_another_table_runs_nothing(release, bench):
    assert not release("ridge", "--dataset=colon")
    assert not bench.results.exists()


def test_a_model_waits_for_every_dataset_that_was_asked_for(release, bench):
    bench.run("datasets=[wine]", "model=ridge", "budget=default")
    assert not release("ridge", "--export")
    assert release("ridge", "--dataset=wine", "--export") == {("ridge", "wine"): 5}


@pytest.mark.parametrize(
    ("word", "message"),
    [("rigde", "conf/model has no rigde"), ("--dataset=ldlss/iris", "Give a name without its folder")],
)
def test_an_unknown_name_is_refused_before_anything_runs(release, bench, capsys, word, message):
    with pytest.raises(SystemExit, match="2"):
        release(word)
    assert message in capsys.readouterr().err
    assert not bench.results.exists()
