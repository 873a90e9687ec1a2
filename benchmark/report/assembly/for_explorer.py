"""From standings and cells to what the page's explorer knows."""

import math
from collections import defaultdict

import pandas as pd

from benchmark.data.dataset import ON_WIDE_SETS, REGIMES, WIDE
from benchmark.report.commands import command
from benchmark.report.document import Source, Table
from benchmark.report.explorer import CellFacts, Explored, ExploredDataset, ExploredModel, Grid, MetricScores, Preset
from benchmark.report.score_matrix import ScoreMatrix, file_stem
from benchmark.report.sources import descriptions, measured
from benchmark.report.standing import Standing
from benchmark.specs.records import Record, Status
from benchmark.specs.report_options import ReportOptions

KINDS = "table", "ranks", "elo", "cd", "time", "p_values"


def cell_facts(
    cells: pd.DataFrame, records: dict[str, Record], parameters: Table | None, options: ReportOptions
) -> CellFacts:
    """`cells` has one row for each cell of a comparison."""
    sizes, rows, described = {}, {}, {}
    for name, key in cells.groupby("dataset")["key"].first().items():
        info = records[key].setup.dataset
        counts = {"rows": info.rows, "columns": info.columns, "classes": info.classes, "groups": info.groups}
        described[name] = descriptions.of_dataset(records[key], options)
        if info.columns:
            rows[name] = info.rows or 0
            sizes[name] = ", ".join(f"{n:,} {what}" for what, n in counts.items() if n) + "."
    failed = cells[cells["status"] != Status.OK].groupby(["dataset", "model", "status", "reason"]).size()
    failures = [[dataset, model, status, str(n), reason] for (dataset, model, status, reason), n in failed.items()]
    commands = {model: _command(records[key]) for model, key in cells.groupby("model")["key"].first().items()}
    return CellFacts(
        sizes, rows, described, commands, failures, parameters.text.to_numpy().tolist() if parameters else []
    )


def _command(record: Record) -> str:
    """That runs a model of the leaderboard on the same dataset and folds. Empty for one that was measured here."""
    cell = record.id
    if record.shipped_scores is None:
        return ""
    folder = WIDE if cell.regime in ON_WIDE_SETS else cell.regime
    words = [f"dataset={folder}/{cell.dataset.name}", f"model={cell.model.name}"]
    if cell.regime in REGIMES and not cell.dataset.overrides:  # or it is the corrected set-up
        words.append("setup=published")
    for word in (word for word in cell.model.overrides.split(", ") if "=" in word):
        is_key_of_run = word.partition("=")[0] in ("panel", "selector", "harmonise")
        words.append(word if is_key_of_run else f"++model.{cell.task}.{word}")
    return command("run", [*words, f"protocol={cell.protocol.name}", f"budget={cell.budget.name}"])


def explored(
    heading: str, standings: list[Standing], fields: list[Standing], facts: CellFacts, options: ReportOptions
) -> Explored:
    """`standings` has one for each metric, and `fields` are those of the first."""
    matrices = [standing.matrix for standing in standings]
    main, new = matrices[0], measured.newcomers(matrices[0])
    models = dict.fromkeys(model for matrix in matrices for model in matrix.means.index)
    datasets = dict.fromkeys(dataset for matrix in matrices for dataset in matrix.means.columns)
    unranked = {name: _why_unranked(matrix, name) for matrix in matrices for name in matrix.unranked}
    return Explored(
        file_stem(*main.scope.comparison),
        heading,
        standings[0].label,
        main.source.of_statistics.value,
        main.conditions,
        main.cautions,
        [
            ExploredModel(
                model,
                main.label(model),
                model in new,
                options.described("model", str(model).partition(" ")[0]).get("about", "")
                if model in facts.commands
                else "",
                facts.commands.get(model, ""),
                [name for name in main.developed_on.get(model, []) if name in datasets],
            )
            for model in models
        ],
        [
            ExploredDataset(
                name,
                main.fields.get(name, ""),
                facts.sizes.get(name, ""),
                unranked.get(name, ""),
                facts.rows.get(name),
                main.pipelines.get(name, ""),
                facts.descriptions.get(name, {}),
            )
            for name in datasets
        ],
        [_scores(standings[0], fields), *(_scores(standing, []) for standing in standings[1:])],
        facts.failures,
        facts.parameters,
    )


def _why_unranked(matrix: ScoreMatrix, dataset: str) -> str:
    start = f"{dataset} is not ranked"
    return next((note for note in matrix.notes if note.startswith(start)), f"{start}.")


def _scores(standing: Standing, fields: list[Standing]) -> MetricScores:
    matrix, scale = standing.matrix, standing.matrix.scale
    has_fixed_decimals = not scale.has_units and matrix.source is not Source.FILE
    return MetricScores(
        matrix.scope.metric,
        scale.title,
        scale.with_unit,
        scale.higher_is_better,
        scale.factor,
        len(scale.text(0.5).partition(".")[2]) if has_fixed_decimals else None,
        scale.has_units,
        list(matrix.means.index),
        list(matrix.means.columns),
        _grid(matrix.means),
        _grid(matrix.spreads, digits=6),
        None if matrix.seconds is None else _grid(matrix.seconds, digits=6),
        None if matrix.folds is None else _folds(matrix.folds, matrix.means),
        matrix.notes,
        [_preset(each) for each in (standing, *fields)],
    )


def _preset(standing: Standing) -> Preset:
    intervals = list(standing.intervals.itertuples(name=None)) if standing.is_tested else []
    return Preset(
        [name for name in standing.matrix.means.columns if name not in standing.matrix.unranked],
        intervals,
        {kind: standing.name(kind) for kind in KINDS},
    )


def _grid(table: pd.DataFrame, digits: int = 17) -> Grid:
    rows = table.to_numpy(dtype=float).tolist()
    return [[float(f"{value:.{digits}g}") if math.isfinite(value) else None for value in row] for row in rows]


def _folds(rows: pd.DataFrame, means: pd.DataFrame) -> list[list[list[float]]]:
    """They are only drawn, so four digits do."""
    values = defaultdict(list)
    for model, dataset, value in zip(*(rows[column].tolist() for column in ("model", "dataset", "value")), strict=True):
        values[model, dataset].append(float(f"{value:.4g}"))
    return [[values[model, dataset] for dataset in means.columns] for model in means.index]
