"""The paper's published figures, which results/paper holds."""

import functools
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from benchmark.data.dataset import REGIMES
from benchmark.report.document import Source
from benchmark.report.score_matrix import Scale, Scope, ScoreMatrix
from benchmark.specs.protocol import default_protocol

_PACKAGE = Path(__file__).parents[2]
# The wheel carries the folder inside the package.
FOLDER = _PACKAGE / "paper" if (_PACKAGE / "paper").is_dir() else _PACKAGE.parent / "results" / "paper"
ACCURACY = Scale("accuracy", lambda share: f"{100 * share:z.2f}", percent=True)


def read(name: str) -> pd.DataFrame:
    return _parsed(name).copy()


@functools.cache
def _parsed(name: str) -> pd.DataFrame:
    return pd.read_csv(FOLDER / f"{name}.csv", dtype={"value": str})


def shares(percent: pd.DataFrame) -> pd.DataFrame:
    return (percent / 100).round(6)


def labels() -> dict[str, str]:
    return read("accuracy").set_index("model")["printed_name"].to_dict()


def as_printed(cells: pd.DataFrame, column: str = "mean") -> pd.DataFrame:
    """Models × datasets, both in the paper's order."""
    table = cells.pivot(index="model", columns="dataset", values=column)
    return table.loc[cells["model"].unique(), cells["dataset"].unique()]


def matrices(regimes: Collection[str] = REGIMES) -> list[ScoreMatrix]:
    found, names = [], labels()
    ranks = read("average_ranks").set_index(["table", "model"])["rank_mean"]
    for (table, regime), cells in read("accuracy").groupby(["table", "regime"]):
        if regime not in regimes:
            continue
        scope = Scope(regime, "classification", default_protocol(regime), "paper", False, "accuracy")
        note = (
            f"Mean ± standard deviation as in Table {table}, under the protocol and the 150 trials that section 4 "
            "states. The printed rank is the paper's own. The mean, the recomputed rank and the tests are "
            "computed here from these cells, and the audit compares the two."
        )
        means, spreads = (shares(as_printed(cells, column)) for column in ("mean", "std"))
        found.append(
            ScoreMatrix(
                Source.PUBLISHED,
                scope,
                ACCURACY,
                means,
                spreads,
                [note],
                labels=names,
                printed_order=True,
                method="the paper",
                printed_ranks=ranks.loc[table],
            )
        )
    return found
