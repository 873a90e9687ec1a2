"""The report on measured runs, and on the leaderboard's."""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

import pandas as pd

from benchmark.metrics import METRICS
from benchmark.report.assembly import build
from benchmark.report.assembly.for_explorer import cell_facts
from benchmark.report.assembly.in_detail import Detail, files_of, in_detail
from benchmark.report.document import Answer, Document, Part, Section, Source, Table
from benchmark.report.score_matrix import COMPARISON
from benchmark.report.sections.ablations import across_datasets, measured_ablations
from benchmark.report.sections.cost import cost
from benchmark.report.sections.dataset_profiles import measured_datasets
from benchmark.report.sections.foundation_models import beside_foundation_models
from benchmark.report.sections.missing_cells import missing_cells
from benchmark.report.sections.one_dataset import OneDataset
from benchmark.report.sections.parameters import measured_parameters
from benchmark.report.sections.provenance import provenance
from benchmark.report.sections.replication import against_published, ranks_beside_published
from benchmark.report.sections.tuning import tuning
from benchmark.report.sections.verdict import caveats
from benchmark.report.sources import measured
from benchmark.report.sources.scores import LEADERBOARD, score_table, subset, where
from benchmark.report.standing import Standing
from benchmark.specs.leading_metric import headline
from benchmark.specs.records import Record
from benchmark.specs.report_options import ReportOptions
from benchmark.store.contents import Contents
from benchmark.support.errors import UserError, require_one_of
from benchmark.support.text import printable

SHOWN = 8


def from_store(contents: Contents, options: ReportOptions, only_keys: Collection[str] | None = None) -> Document:
    """Holds every comparison of the contents, and prints those that hold one of `only_keys`."""
    every_score = subset(score_table(contents), options.datasets, options.models)
    if options.metric is not None:
        require_one_of("metric", options.metric, dict.fromkeys([*METRICS, *every_score["metric"].unique()]))
    scores = where(every_score, ~every_score["older_code"])
    if scores.empty:
        raise UserError("no cell of the newest code has these datasets and these models.")
    for what, name, valid in [
        ("control", options.control, sorted({*scores["model"], *options.optional_controls})),
        ("metric for these results", options.metric, scores["metric"].unique()),
        ("dataset for detail", options.detail, scores["dataset"].unique()),
    ]:
        if name is not None:
            require_one_of(what, name, valid)

    if options.positive is not None:
        classes = {name for key in scores["key"].unique() for name in contents.by_key[key].setup.classes}
        require_one_of("class for positive", options.positive, sorted(classes))

    report = _Report(contents, options, only_keys)
    benchmarks, arms = where(scores, scores["ablation"] == ""), scores[scores["ablation"] != ""]
    for _, rows in benchmarks.groupby(COMPARISON):
        report.add_comparison(rows)
    optimism, tuning_section = tuning(benchmarks, contents.by_key, options.alpha)
    sections = [
        tuning_section,
        report.add_ablations(arms),
        measured_datasets(scores, contents, options),
        missing_cells(scores),
        provenance(options.words, contents),
    ]
    document = build.document(
        measured.source_of(scores),
        sorted(report.comparisons, key=_size, reverse=True),  # the most telling first
        options,
        sections,
        title=_title(scores),
        verdicts=optimism | report.verdicts,
        scores=every_score,
        printed=_in_brief(report.comparisons) if measured.source_of(scores) is Source.LEADERBOARD else report.printed,
        warnings=[*contents.warnings(), *dict.fromkeys(each for detail in report.details for each in detail.warnings)],
    )
    return replace(document, files=files_of(report.details), answers=report.answers)


def _in_brief(comparisons: list[build.Ranked]) -> list[Table | str]:
    """The head of the first comparison, for one screen."""
    first = max(comparisons, key=_size)
    table, count = first.main.table(in_print=False), len(first.main.ranked)
    notes = [*first.verdict[:2], *(note for note in first.main.notes() if "developed on" in note)]
    if count > SHOWN:
        notes.append(f"These are the first {SHOWN} of {count} models.")
    if len(comparisons) > 2:
        notes.append(f"The page has {len(comparisons) - 1} more comparisons.")
    return [replace(table, text=table.text.iloc[:SHOWN], notes=list(dict.fromkeys(notes)), cautions=[])]


def _size(ranked: build.Ranked) -> tuple[int, int]:
    return len(ranked.main.comparison.datasets), len(ranked.main.comparison.ranks)


def _title(scores: pd.DataFrame) -> str:
    source, datasets = measured.source_of(scores), list(scores["dataset"].unique())
    if source is Source.LEADERBOARD:
        labels = [label.partition(" (")[0] for label in scores["model_label"].unique()]
        return f"Leaderboard: {build.who_on_what(labels, datasets)}"
    models = scores.loc[scores["source"] != LEADERBOARD, "model_label"].unique()
    beside = ", beside the leaderboard" if source.has_leaderboard else ""
    return build.who_on_what(list(models), datasets) + beside


@dataclass
class _Report:
    contents: Contents
    options: ReportOptions
    only_keys: Collection[str] | None
    comparisons: list[build.Ranked] = field(default_factory=list)
    verdicts: dict[str, list[str]] = field(default_factory=dict)
    printed: list[Table | str] = field(default_factory=list)
    details: list[Detail] = field(default_factory=list)
    answers: dict[str, list[Answer]] = field(default_factory=dict)

    @property
    def records(self) -> dict[str, Record]:
        return self.contents.by_key

    def add_comparison(self, rows: pd.DataFrame) -> None:
        matrices = list(measured.matrices(rows, self.contents))
        shown = measured.shown_metric(rows, self.contents, self.options.metric)
        if shown not in (matrix.scope.metric for matrix in matrices):
            self._add_failure(rows, ", ".join(rows[COMPARISON].iloc[0]), shown)
        if not matrices:
            return
        ranked = build.Ranked.of(matrices, self.options, shown)
        self.comparisons.append(ranked)
        matrix = ranked.main.matrix
        counted = measured.counted(rows, matrix.scope.metric)
        details = self._add_details(ranked, rows)
        cells = rows.drop_duplicates("key")
        ranked.verdict += caveats(ranked.main, cells, self.records)
        if matrix.scope.metric == shown:
            self._print(rows, ranked.main.table(in_print=False), *details)

        parameters = measured_parameters(matrix, counted, self.records)
        ranked.extras += _time_and_parameters(ranked.main, parameters) if self.options.in_full else []
        ranked.facts = cell_facts(cells, self.records, parameters, self.options)
        first = self.records[rows["key"].iloc[0]]
        usual = headline(first.id.regime, first.id.task)
        is_named = any(map(self.contents.objectives.get, cells["key"])) or self.options.metric is not None
        for standing in ranked.standings[1:]:
            # Another metric leads on unequal classes, and the files that are named for the usual one stay.
            if standing.matrix.scope.metric == usual and not is_named:
                ranked.extras.append(self._in_the_usual_metric(standing, measured.counted(rows, usual)))
        for beside in filter(None, map(beside_foundation_models, matrices)):
            ranked.extras.append(Section("Beside the foundation models", [beside]))
            self._print(rows, beside)
        for accuracy in (standing for standing in ranked.standings if standing.matrix.scope.metric == "accuracy"):
            if table := against_published(accuracy.matrix, rows, self.records, self.options.alpha):
                ranked.beside_published = [*ranks_beside_published(accuracy, table), table]
                ranked.verdict.append(table.notes[0])

    def _in_the_usual_metric(self, standing: Standing, counted: pd.DataFrame) -> Section:
        parts = [part for one in self._shown_in_detail(standing, counted) for part in one.parts()]
        parts += _time_and_parameters(standing, measured_parameters(standing.matrix, counted, self.records))
        return Section(f"In detail by {standing.matrix.scale.title}", parts, folded=True).minor()

    def _shown_in_detail(self, standing: Standing, counted: pd.DataFrame) -> Iterator[OneDataset]:
        """A dataset that stands alone, is the user's own, has had permutations, or was asked for."""
        alone = _has_one_dataset(counted)
        for name, rows in counted.groupby("dataset"):
            first = rows.iloc[0]
            record = self.records[first["key"]]
            facts = self.contents.rows.get(record.id.dataset.fingerprint)
            is_studied = (record.setup.dataset.is_own or (facts and facts.permutations)) and not first["superseded"]
            if name == self.options.detail or is_studied or (alone and not first["unranked"]):
                yield OneDataset(
                    standing.matrix,
                    name,
                    rows,
                    self.records,
                    self.options.alpha,
                    self.options.top,
                    self.options.positive,
                    self.options.time,
                )

    def _add_details(self, ranked: build.Ranked, rows: pd.DataFrame) -> list[str]:
        """Returns their verdicts. A user's own metric has only scores, so the details are by one of ours."""
        standing = next((s for s in [ranked.main, *ranked.standings] if s.matrix.scope.metric in METRICS), ranked.main)
        counted = measured.counted(rows, standing.matrix.scope.metric)
        alone, verdicts, printed = _has_one_dataset(counted), [], []
        for one in self._shown_in_detail(standing, counted):
            self.details.append(detail := in_detail(one, self.contents, self.options))
            ranked.extras.append(Section(f"{one.name} in detail", detail.parts, folded=not alone))
            verdicts.append(detail.verdict)
            self.answers[f"{one.name}: {standing.matrix.method}" if not alone else standing.heading] = detail.answers
            printed.append("\n".join(_printed(answer, detail.warnings) for answer in detail.answers).strip())
        ranked.verdict = [*([] if alone else ranked.verdict), *itertools.chain(*verdicts)]
        return printed

    def add_ablations(self, scores: pd.DataFrame) -> Section:
        sections = []
        one_by_one = scores[scores["source"] != LEADERBOARD]  # its ablations ran on dozens of datasets
        for rows, arms in measured_ablations(one_by_one, self.contents, self.options.alpha):
            if arms:
                sections.append(arms.section())
                self.verdicts[arms.title] = [arms.verdict(self.options.alpha), *arms.cautions]
                self._print(rows, arms.table())
            else:
                self._add_failure(rows, ", ".join(rows[["ablation", "dataset", "protocol", "budget"]].iloc[0]), "score")
        overall = list(across_datasets(scores, self.contents, self.options.alpha))
        self._print(scores, *overall)
        return Section("Ablations", [*overall, *sections])

    def _add_failure(self, rows: pd.DataFrame, what: str, metric: str) -> None:
        problem, reasons = f"model has its {metric} on all folds of a dataset.", measured.status_notes(rows)
        if (rows["source"] == LEADERBOARD).any():
            reasons.append(f"The leaderboard holds no predictions, and its rows were stored without {metric}.")
        self.verdicts[what] = [f"No {problem}", *reasons]
        self._print(rows, "\n".join(map(printable, [f"{what}: no {problem}", *reasons])))

    def _print(self, rows: pd.DataFrame, *parts: Table | str) -> None:
        if self.only_keys is None or rows["key"].isin(self.only_keys).any():
            self.printed += parts


def _printed(answer: Answer, warnings: Collection[str]) -> str:
    """Warnings get lines of their own, and the cautions about the data stand under the table."""
    sentences = [each for each in answer.sentences if each not in warnings and not each.startswith("Warning for ")]
    return printable(" ".join(sentences))


def _time_and_parameters(standing: Standing, parameters: Table | None) -> list[Part]:
    return [
        Section("Score against time", cost(standing), folded=True),
        Section("Tuned parameters", [parameters] if parameters else [], folded=True),
    ]


def _has_one_dataset(counted: pd.DataFrame) -> bool:
    return counted.loc[counted["unranked"] == "", "dataset"].nunique() == 1
