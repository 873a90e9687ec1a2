"""What a comparison shows, in plain sentences."""

import pandas as pd

from benchmark.report.document import Source
from benchmark.report.sources import measured, published
from benchmark.report.standing import Standing
from benchmark.specs.records import Record
from benchmark.support.formats import with_and


def across_datasets(standing: Standing) -> list[str]:
    c, matrix = standing.comparison, standing.matrix
    if not standing.is_tested:
        if len(c.ranks) != 1 or len(c.datasets) < 2 or matrix.scale.has_units:
            return standing.notes()
        (model,), scale = standing.ranked, matrix.scale
        mean = scale.text(matrix.means.loc[model, c.datasets].mean()) + ("%" if scale.percent else "")
        return [
            f"{matrix.label(model)} has a mean {scale.title} of {mean} on {len(c.datasets)} datasets.",
            *standing.notes(),
        ]
    best = c.ranks.min()
    first = [matrix.label(model) for model in standing.ranked if c.ranks[model] == best]
    lines = [
        f"{with_and(first)} {'has' if len(first) == 1 else 'share'} the best average rank, {best:.2f}, "
        f"among {len(c.ranks)} models on {len(c.datasets)} datasets."
    ]
    new = measured.newcomers(matrix)
    for model in standing.ranked:
        if (model in new or model == standing.control) and c.ranks[model] > best:
            place, origin = (c.ranks < c.ranks[model]).sum() + 1, ", measured here," if model in new else ""
            lines.append(f"{matrix.label(model)}{origin} is number {place}, at {c.ranks[model]:.2f}.")
    if c.friedman_p >= c.alpha:
        lines.append(f"The order may be chance: no difference is shown (Friedman p = {c.friedman_p:.2g}).")
    else:
        lines += [f"The models do differ (Friedman p = {c.friedman_p:.2g}).", *_pairwise(standing)]
    if disagreement := standing.disagreement():
        lines.append(disagreement)
    if matrix.source is Source.PUBLISHED:
        lines.append("These ranks and tests are recomputed here from the published cells.")
    if matrix.printed_ranks is not None:
        printed = matrix.printed_ranks[standing.ranked[0]]
        lines.append(
            f"The paper prints {printed:.2f} for {first[0]}. It gives tied models the best of their places, where "
            "the tests here need the mean of them."
        )
    return lines + standing.notes()


def _pairwise(standing: Standing) -> list[str]:
    c, label = standing.comparison, standing.matrix.label
    leader, *others = standing.ranked
    tests = {
        "The Nemenyi test": [model for model in others if c.ranks[model] - c.ranks[leader] < c.critical_difference],
        "Wilcoxon's test with Holm's adjustment": [m for m in others if c.wilcoxon_holm.at[leader, m] >= c.alpha],
    }
    lines = []
    for test, close in tests.items():
        if len(close) == len(others):
            lines.append(f"{test} cannot tell {label(leader)} from any other model.")
        else:
            ending = f", but not from {with_and(list(map(label, close)))}." if close else "."
            lines.append(f"{test} separates {label(leader)} from {len(others) - len(close)} of the others{ending}")
    return lines


def caveats(standing: Standing, cells: pd.DataFrame, records: dict[str, Record]) -> list[str]:
    """On what a run did not cover. `cells` has one row for each cell of the comparison."""
    lines = []
    datasets = cells[cells["unranked"] == ""].groupby("dataset")["key"].first().map(records.__getitem__)
    missing = [name for name in datasets.index if name not in standing.comparison.datasets]
    not_run = _not_run(standing, {record.id.dataset.name for record in datasets if not record.setup.dataset.is_own})
    if gone := [*missing, *not_run]:
        verb = "is" if len(gone) == 1 else "are"
        lines.append(
            f"This result is partial: {len(gone)} of {len(datasets) + len(not_run)} datasets {verb} missing "
            f"({with_and(gone)})."
        )
    if not cells["trials"].any():
        lines.append("Nothing was tuned: every model ran with its defaults.")
    return lines


def _not_run(standing: Standing, names: set[str]) -> list[str]:
    """The paper's other datasets of this regime and task, if `names` has any of them."""
    scope, known = standing.matrix.scope, published.read("datasets")
    members = known.loc[(known["regime"] == scope.regime) & (known["task"] == scope.task), "dataset"]
    return list(members[~members.isin(names)]) if members.isin(names).any() else []
