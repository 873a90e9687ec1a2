"""What the scripts on results share: the leaderboard, the halves of the wide collection, and Markdown tables."""

import functools
from pathlib import Path

import pandas as pd
import yaml

from benchmark.config.catalog import CONF
from benchmark.stats.paired import MeanDifference
from benchmark.store.leaderboard import development_sets

LEADERBOARD = Path(__file__).parents[2] / "results" / "leaderboard"


@functools.cache
def shipped(folder: str = "") -> pd.DataFrame:
    """The leaderboard's folds."""
    return pd.read_csv(LEADERBOARD / folder / "folds.csv.gz", low_memory=False)


def wide_collection() -> pd.DataFrame:
    """Each set's task and field, and whether it has a known leak, by name."""
    files = {path.stem: yaml.safe_load(path.read_bytes()) for path in sorted((CONF / "dataset/wide").glob("*.yaml"))}
    rows = [(file["task"], file["field"], bool(file.get("leak"))) for file in files.values()]
    return pd.DataFrame(rows, index=list(files), columns=["task", "field", "leaks"])


def ranked_classification_sets() -> list[str]:
    return list(wide_collection().query("task == 'classification' and not leaks").index)


def wide_sets(development: bool) -> pd.DataFrame:
    """One half of the collection. As on the leaderboard, sets with a leak are left out."""
    sets, developed_on = wide_collection(), development_sets()["dynatab_plus"]
    return sets[(sets.index.isin(developed_on) == development) & ~sets["leaks"]]


def header(*names: str) -> None:
    print("\n|", " | ".join(names), "|\n|---" + "|--:" * (len(names) - 1) + "|")


def row(*cells: object, digits: int = 1) -> None:
    print("|", " | ".join(f"{c:.{digits}f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)


def paired(scores: pd.Series, reference: pd.Series) -> str:
    """The mean difference over datasets, one score each, with its 95% interval from Student's t."""
    gap = MeanDifference.of(scores - reference, 0.05)
    return f"{gap.mean:+z.2f} ({gap.low:+z.2f} to {gap.high:+z.2f})"
