"""Each measured cell beside the published one, and the ranks that either side gives."""

from dataclasses import replace

import pandas as pd

from benchmark.data.dataset import COHORTS, WIDE
from benchmark.report.document import Part, Source, Table, yes_no
from benchmark.report.score_matrix import ScoreMatrix, subsets
from benchmark.report.sections.ranking import cd_chart
from benchmark.report.sources import measured, published
from benchmark.report.standing import Standing
from benchmark.specs.records import Record
from benchmark.stats.across_folds import FoldMean, fold_noise
from benchmark.support.formats import Format, two_places

PUBLISHED_FOLDS = 5
PRINTED_PRECISION = 5e-5


def against_published(
    matrix: ScoreMatrix, scores: pd.DataFrame, records: dict[str, Record], alpha: float
) -> Table | None:
    """`scores` are the rows of the matrix's comparison. None if the paper has none of its cells."""
    if matrix.scope.regime in (WIDE, COHORTS):
        return None
    printed = published.read("accuracy").dropna().set_index(["regime", "dataset", "model"])[["mean", "std"]]
    printed, rows = published.shares(printed), []
    sizes = published.read("datasets").set_index("dataset")[["rows", "columns"]]
    remarks: dict[str, str] = {}  # by dataset
    for (dataset, model), folds in measured.counted(scores, "accuracy").groupby(["dataset", "model"]):
        record = records[folds["key"].iloc[0]]
        cell = record.id.regime, record.id.dataset.name, record.id.model.name
        if cell not in printed.index or record.setup.dataset.is_own:
            continue
        if record.id.dataset.overrides:
            remarks[dataset] = f"{dataset} is left out: it is not the paper's set-up."
            continue
        here, there = record.setup.dataset, sizes.loc[record.id.dataset.name]
        if (here.rows, here.columns) != (there["rows"], there["columns"]):
            shapes = f"{here.rows} × {here.columns} here, and {there['rows']} × {there['columns']} in Table B.1"
            remarks[dataset] = f"{dataset} is {shapes}."
        ours = FoldMean.of(folds["value"].to_numpy(), measured.n_folds(folds))
        mean, std = printed.loc[cell]
        theirs = FoldMean(mean, std, PUBLISHED_FOLDS, PUBLISHED_FOLDS)
        noise = max(fold_noise(ours, theirs, alpha), PRINTED_PRECISION)
        rows.append((dataset, model, ours.mean, ours.std, theirs.mean, theirs.std, ours.mean - theirs.mean, noise))
    if not rows:
        return None
    values = ["measured", "measured_std", "published", "published_std", "difference", "fold_noise"]
    numbers = pd.DataFrame(rows, columns=["dataset", "model", *values])
    numbers["exceeds_noise"] = numbers["difference"].abs() > numbers["fold_noise"]
    beyond = numbers.loc[numbers["exceeds_noise"], "difference"]
    notes = [
        f"Of the {len(numbers)} measured cells that the paper also has, {(beyond > 0).sum()} lie above the published "
        f"accuracy and {(beyond < 0).sum()} below it by more than fold noise.",
        f"Fold noise is the largest difference that Welch's test lets pass at α = {alpha:g}, with both variances "
        f"corrected for overlapping training rows and {PUBLISHED_FOLDS} folds assumed for the paper. It is not "
        "adjusted for the number of cells. The paper used other folds, its own implementations and 150 trials.",
        *remarks.values(),
        *measured.reduction_notes(scores[scores["model"].isin(numbers["model"])].dropna(subset="value")),
    ]
    formats: dict[str, Format] = {"dataset": str, "model": matrix.label}
    return Table.of(
        Source.MEASURED_AND_PUBLISHED,
        matrix.name("audit"),
        matrix.title,
        numbers.assign(**matrix.scope.columns),
        formats | dict.fromkeys(values, published.ACCURACY.text) | {"exceeds_noise": yes_no},
        notes=notes,
        cautions=matrix.cautions,
    )


def ranks_beside_published(standing: Standing, cells: Table) -> list[Part]:
    """Both sides ranked on the models and datasets that they share. `cells` is from `against_published`."""
    matrix, alpha = standing.matrix, standing.comparison.alpha
    means, spreads = (
        cells.numbers.pivot(index="model", columns="dataset", values=name) for name in ("published", "published_std")
    )
    datasets = [str(name) for name in standing.comparison.datasets if name in means.columns]
    # A model's variants and versions would each repeat its published scores.
    models = list(means.loc[means.index.isin(published.labels()), datasets].dropna().index)
    if len(models) < 2 or len(datasets) < 2:
        return []
    (whole,) = published.matrices([matrix.scope.regime])
    matrices = {"measured": matrix, "published": replace(whole, means=means, spreads=spreads)}
    sides = {
        side: Standing.of(subsets([each], datasets, models)[0], alpha, standing.control)
        for side, each in matrices.items()
    }
    numbers = pd.DataFrame(index=pd.Index(sides["measured"].ranked, name="model"))
    formats: dict[str, Format] = {"model": matrix.label}
    for side, each in sides.items():
        numbers[f"{side}_rank"] = each.comparison.ranks
        numbers[f"{side}_accuracy"] = each.matrix.means.mean(axis=1)
        formats |= {f"{side}_rank": two_places, f"{side}_accuracy": published.ACCURACY.text}
    notes = [
        f"Average ranks and mean accuracies on the {len(datasets)} datasets and {len(models)} models that both sides "
        f"have: {', '.join(datasets)}. So the published ranks are not those that the paper prints for its whole table.",
        f"Ours are from {matrix.method}. The paper used other folds, its own implementations and 150 trials.",
    ]
    if left_out := list(means.index.difference(models)):
        notes.append(f"Left out, as a variant or for lack of a score on one side: {', '.join(left_out)}.")
    if absent := list(whole.means.index.difference(means.index)):
        notes.append(f"Not measured here: {len(absent)} of the paper's {len(whole.means)} models.")
    if set(models) & set(matrix.reduced):
        notes.append("† Ours sees only some columns, chosen on training rows.")
    table = Table.of(
        Source.MEASURED_AND_PUBLISHED,
        matrix.name("beside_published"),
        matrix.titled("ranks on the same models and datasets"),
        numbers.reset_index().assign(**matrix.scope.columns),
        formats,
        notes=notes,
        cautions=matrix.cautions,
    ).with_best(measured_rank=False, published_rank=False)
    charts = [
        replace(cd_chart(each), name=matrix.name(f"cd_shared_{side}"), is_main=False, live=False)
        for side, each in sides.items()
        if each.is_tested
    ]
    return [table, *charts]
