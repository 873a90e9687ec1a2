"""The kept results of the campaign agree with each other."""

from pathlib import Path

import pandas as pd
import pytest

from benchmark.stats import compare

REFERENCE = Path(__file__).parents[1] / "results" / "reference"
COMPARISON = ["regime", "task", "protocol", "budget", "metric"]


@pytest.mark.parametrize("path", sorted(REFERENCE.glob("*/tests.csv")), ids=lambda path: path.parent.name)
def test_the_statistics_follow_from_the_scores(path):
    scores = pd.read_csv(path.with_name("scores.csv")).query("status == 'ok'")
    if "unranked" in scores:  # earlier parts have no such dataset, and no such column
        scores = scores[scores["unranked"].isna()]
    scores = scores.groupby(COMPARISON)
    tests = pd.read_csv(path).query("models == 'all'")
    assert len(tests)
    for _, kept in tests.iterrows():
        result = compare(scores.get_group(tuple(kept[COMPARISON])).pivot_table("value", "dataset", "model"))
        found = len(result.ranks), result.friedman_statistic, result.critical_difference
        assert found == pytest.approx(
            tuple(kept[["n_models", "friedman_statistic", "critical_difference"]]), nan_ok=True
        )


def test_each_part_says_how_it_was_made_and_all_are_small():
    parts = [path for path in REFERENCE.iterdir() if path.is_dir()]
    assert parts and all("dynatab-bench run" in (part / "README.md").read_text() for part in parts)
    assert sum(path.stat().st_size for path in REFERENCE.rglob("*")) < 5e6
