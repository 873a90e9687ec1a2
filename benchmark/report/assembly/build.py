"""From score matrices to a document. A store, the paper and a scores file all pass through here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import pandas as pd

from benchmark.report import wording
from benchmark.report.assembly.for_explorer import explored
from benchmark.report.document import Document, Part, Section, Source, Table
from benchmark.report.explorer import CellFacts, Explorer
from benchmark.report.score_matrix import ScoreMatrix
from benchmark.report.sections import overview, ranking
from benchmark.report.sections.fields import by_field
from benchmark.report.sections.significance import significance
from benchmark.report.sections.verdict import across_datasets
from benchmark.report.standing import Standing
from benchmark.specs.report_options import ReportOptions
from benchmark.support.formats import with_and
from benchmark.tasks import REGRESSION, TASKS

SCORE_COLUMNS = "dataset", "model", "protocol", "budget", "seed", "repeat", "fold", "key", "trials", "status", "metric"


@dataclass
class Ranked:
    """One comparison. A source adds what it knows beyond the matrices to the last four fields."""

    standings: list[Standing]  # one for each metric; the first is shown in full
    tops: list[Standing | None]
    fields: list[Standing]  # by the first metric
    verdict: list[str]
    extras: list[Part] = field(default_factory=list)
    beside_published: list[Part] = field(default_factory=list)
    facts: CellFacts = field(default_factory=CellFacts)

    @classmethod
    def of(cls, matrices: list[ScoreMatrix], options: ReportOptions, shown: str | None) -> Self:
        def precedence(matrix: ScoreMatrix) -> tuple[bool, bool]:
            return matrix.scope.metric != shown, matrix.scope.metric not in (
                task.main_metric for task in TASKS.values()
            )

        standings = [Standing.of(matrix, options.alpha, options.control) for matrix in sorted(matrices, key=precedence)]
        tops, fields = (
            [standing.top(options.top) if options.in_full else None for standing in standings],
            standings[0].by_field(),
        )
        verdict = across_datasets(standings[0])
        if (top := tops[0]) and not top.matrix.source.has_leaderboard:
            verdict.append(
                f"Among the top {options.top} alone, Friedman gives p = {top.comparison.friedman_p:.2g}, but choosing "
                "models by the scores that then test them biases the test."
            )
        return cls(standings, tops, fields, verdict)

    @property
    def main(self) -> Standing:
        return self.standings[0]

    def section(self, heading: str, in_full: bool) -> Section:
        matrix, is_folded = self.main.matrix, len(self.main.comparison.datasets) > 1
        audit = Section("Audit: measured beside published", self.beside_published, folded=True)
        if not in_full:
            main: list[Part] = [self.main.table()]
            main += [ranking.cd_chart(self.main), ranking.rank_table(self.main)] if self.main.is_tested else []
            return Section(heading, [*main, audit, by_field(self.fields, in_full)], is_folded)
        parts = ranking.parts(self.main, self.tops[0], in_full=True)
        if matrix.scope.task == REGRESSION and self.main.is_tested:
            parts.append(overview.by_dataset(self.main))
        parts += [*self.extras, audit, by_field(self.fields, in_full)]
        for standing, top in zip(self.standings[1:], self.tops[1:], strict=True):
            title = f"By {standing.matrix.scale.title}"
            parts.append(Section(title, ranking.parts(standing, top, in_full=False), folded=True))
        return Section(heading, parts, is_folded)


def rank(matrices: list[ScoreMatrix], options: ReportOptions) -> list[Ranked]:
    comparisons: dict[tuple[str, ...], list[ScoreMatrix]] = {}
    for matrix in matrices:
        comparisons.setdefault(matrix.scope.comparison, []).append(matrix)
    return [Ranked.of(alike, options, options.metric) for alike in comparisons.values()]


def document(
    source: Source,
    comparisons: list[Ranked],
    options: ReportOptions,
    sections: list[Section],
    *,
    title: str,
    verdicts: dict[str, list[str]] | None = None,
    scores: pd.DataFrame | None = None,
    printed: list[Table | str] | None = None,
    warnings: Sequence[str] = (),
) -> Document:
    """`sections` and `verdicts` follow those of the comparisons. Without `scores`, the matrices' means serve."""
    standings = [standing for each in comparisons for standing in each.standings]
    tested = standings if options.in_full else [each.main for each in comparisons]
    tops = [top for each in comparisons for top in each.tops if top]
    ends = overview.top_and_bottom([each.main for each in comparisons], options.top)
    warned = {"Warnings": list(warnings)} if warnings else {}
    headed = dict(zip(_headings(comparisons), comparisons, strict=True))
    of_fields = [standing for each in comparisons for standing in each.fields]
    to_explore = [
        explored(heading, each.standings, each.fields, each.facts, options) for heading, each in headed.items()
    ]
    sections = [
        *(each.section(heading, options.in_full) for heading, each in headed.items()),
        Section("Top against bottom models", ends if options.in_full else [], folded=True),
        *sections,
    ]
    return Document(
        source,
        {heading: [*each.verdict, *each.main.matrix.cautions] for heading, each in headed.items()}
        | (verdicts or {})
        | warned,
        sections if options.in_full else [sections[0], *(each.minor() for each in sections[1:])],
        {"scores": _means(standings) if scores is None else scores} | significance(tested + tops, of_fields),
        [each.main.table(in_print=False) for each in comparisons] if printed is None else printed,
        warnings,
        title=title,
        words=options.words,
        explorer=Explorer(to_explore, options.alpha, options.control) if to_explore else None,
    )


def who_on_what(models: Sequence[str], datasets: Sequence[str]) -> str:
    """For a title, such as "Ridge and Lasso on 8 datasets"."""

    def named(names: Sequence[str], noun: str) -> str:
        distinct = list(dict.fromkeys(names))
        return with_and(distinct) if len(distinct) <= 3 else wording.counted(len(distinct), noun)

    return f"{named(models, 'model')} on {named(datasets, 'dataset')}"


def _headings(comparisons: list[Ranked]) -> list[str]:
    """Where plain words do not tell two comparisons apart, their configs' names do."""
    plain = [each.main.heading for each in comparisons]
    return [
        heading if plain.count(heading) == 1 else f"{heading} ({', '.join(each.main.matrix.scope.comparison)})"
        for heading, each in zip(plain, comparisons, strict=True)
    ]


def _means(standings: list[Standing]) -> pd.DataFrame:
    rows = [
        matrix.scope.columns
        | {"dataset": dataset, "model": model, "status": "ok", "value": mean, "std": matrix.spreads.at[model, dataset]}
        for matrix in (standing.matrix for standing in standings)
        for (model, dataset), mean in matrix.means.stack().dropna().items()
    ]
    return pd.DataFrame(rows, columns=[*SCORE_COLUMNS, "value", "std", "regime", "task", "optimistic"])
