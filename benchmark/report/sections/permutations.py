"""The permutation test: how often shuffled labels give any model the best one's score."""

import math
import warnings
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from benchmark.checks.permutations import Permutations
from benchmark.metrics import metric_named
from benchmark.report.drawing import plots
from benchmark.report.score_matrix import Scale
from benchmark.report.sections.finding import Finding
from benchmark.report.sections.one_dataset import OneDataset
from benchmark.report.sections.predictions import folds_of
from benchmark.report.sources.checks import Checks
from benchmark.specs.records import Record
from benchmark.specs.shuffles import Shuffles
from benchmark.stats.against_chance import p_of_the_best
from benchmark.support.errors import counted
from benchmark.support.formats import three_digits, whole, with_and

PERMUTATION_COLUMNS = ["model", "metric", "value", "permutations", "p"]


@dataclass(frozen=True)
class PermutationTest:
    observed: pd.Series  # by model, the best first
    shuffled: np.ndarray  # (shuffles, models)
    p: np.ndarray
    seed: int
    keeps_folds: bool


@dataclass(frozen=True)
class Shuffled:
    one: OneDataset
    checks: Checks

    @cached_property
    def test(self) -> PermutationTest | None:
        """Each seed has shuffles of its own, which cannot be averaged, so the lowest that has any is taken."""
        seeds = sorted({r.id.cell.seed for r in self.checks.results if r.id.kind == Permutations.name})
        return next(filter(None, map(self._test_with, seeds)), None)

    def _test_with(self, seed: int) -> PermutationTest | None:
        metric, asked = self.one.metric, self.checks.rows.permutations if self.checks.rows else 0
        cells = {
            model: [cell for cell in each if (cell.id.seed, cell.id.repeat) == (seed, 0)]
            for model, each in self.one.cells.items()
        }
        shuffled = {model: scores for model, each in cells.items() if each and len(scores := self._shuffled(each))}
        if not shuffled:
            return None
        count, sign = min(asked or math.inf, *map(len, shuffled.values())), metric_named(metric).sign
        observed = pd.Series({model: self._observed(cells[model]) for model in shuffled})
        observed = observed[(-sign * observed).round(12).sort_values(kind="stable").index]
        scores = np.column_stack([shuffled[model][: int(count)] for model in observed.index])
        keeps_folds = self.checks.of_cell(Permutations.name, cells[observed.index[0]][0].id)[0].keeps_folds
        p = p_of_the_best(sign * observed.to_numpy(), sign * scores)
        return PermutationTest(observed, scores, p, seed, keeps_folds)

    def _observed(self, cells: list[Record]) -> float:
        """Scored as the shuffles were, where a fold that has no score of its own is left out."""
        metric = self.one.metric
        scores = [
            cell.scores[metric] if metric_named(metric).share else metric_named(metric).score(fold)
            for cell, fold in zip(cells, folds_of(cells), strict=True)
        ]
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            return float(np.nanmean(scores))

    def _shuffled(self, cells: list[Record]) -> np.ndarray:
        """The mean over the folds for shuffle 0, 1 and so on, as far as every fold has them."""
        folds = []
        for cell in cells:
            results = self.checks.of_cell(Permutations.name, cell.id)
            by_number = {n: scores for r in results for n, scores in zip(r.id.parts, r.scores, strict=True)}
            count = next(n for n in range(len(by_number) + 1) if n not in by_number)
            folds.append([by_number[n].get(self.one.metric, np.nan) for n in range(count)])
        count = min(map(len, folds))
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # no fold of a shuffle has a score
            return np.nanmean([scores[:count] for scores in folds], axis=0)

    @cached_property
    def movable_rows(self) -> int | None:
        """None unless the latest run asked for permutations."""
        rows = self.checks.rows
        if rows is None or not rows.permutations:
            return None
        return Shuffles.of(self.one.y, rows.group_array, rows.batch_array).movable_rows

    @property
    def deciding_p(self) -> float | None:
        """None if it left out some of the models that the best was chosen from, or has too few shuffles to say yes."""
        test = self.test
        if test is None or len(test.observed) < len(self.one.cells) or 1 / (1 + len(test.shuffled)) > self.one.alpha:
            return None
        return float(test.p[0])

    def finding(self) -> Finding:
        found = Finding()
        if self.test:
            self._add_test(found, self.test)
        elif self.movable_rows == 0:
            has_batches = self.checks.rows and self.checks.rows.batches
            cause = "the batch decides the target" if has_batches else "no two groups can exchange labels"
            found.warnings.append(f"{self.one.name}: there is no permutation p, since {cause}.")
            means = self.one.folds[list(self.one.cells)].mean()
            found.files["permutations"] = self._table(means, 0, np.nan)
        return found

    def _add_test(self, found: Finding, test: PermutationTest) -> None:
        one, count = self.one, len(test.shuffled)
        if untested := [one.matrix.label(model) for model in one.cells if model not in test.observed]:
            found.warnings.append(
                f"{one.name}: the permutation test leaves out {with_and(untested)}, so it does not allow for the "
                "choice among all models here. Run them with permutations= too, or name the others in report "
                "models=[...]."
            )
        if 1 / (1 + count) > one.alpha:
            found.warnings.append(f"{one.name}: {counted(count, 'permutation')} cannot give a p below {one.alpha:g}.")
        if self.movable_rows is not None and self.movable_rows < len(one.y) / 2:
            found.warnings.append(
                f"{one.name}: only {self.movable_rows} of {len(one.y)} rows can change their label within their batch "
                "or group, so the permutation test is weak."
            )
        method = self._method(test)
        found.methods.append(method)
        found.files["permutations"] = numbers = self._table(test.observed, count, test.p)
        formats = {"model": one.matrix.label, "value": one.matrix.scale.text, "permutations": whole, "p": three_digits}
        subject, scale = f"permutation test of {one.matrix.scale.with_unit}", one.matrix.scale
        best_of_each = metric_named(one.metric).sign * np.fmax.reduce(
            metric_named(one.metric).sign * test.shuffled, axis=1
        )
        draw = partial(_histogram, best_of_each, test.observed.iloc[0], scale)
        caption = "Bars count the best model's score after each shuffle. The line is its score on the true labels."
        found.parts += [
            one.chart("shuffled_scores", subject, caption, draw, partial(pd.DataFrame, {"best_score": best_of_each})),
            one.table("shuffles", subject, numbers, formats, method),
        ]

    def _method(self, test: PermutationTest) -> str:
        rows, cell = self.checks.rows, self.one.cells[test.observed.index[0]][0]
        limits = ["batches"] if rows and rows.batches else []
        limits += ["test folds"] if test.keeps_folds else []
        within = f" within {with_and(limits)}" if limits else ""
        text = f"For a permutation test the labels were shuffled {counted(len(test.shuffled), 'time')}{within}"
        if cell.setup.dataset.groups:
            text += ", moving a group with one label as a whole and shuffling within any other group"
        steps = [] if test.keeps_folds else ["the split into folds"]
        steps += ["the tuning"] if any(self.one.cells[model][0].outcome.trials for model in test.observed.index) else []
        steps += ["the fits"]
        steps += [f"the choice among {len(test.observed)} models"] if len(test.observed) > 1 else []
        text += (
            f". Each shuffle repeated {with_and(steps)}, and p = (1 + b) / (1 + N), where b of the N shuffles gave any "
            "model at least the observed score."
        )
        if cell.setup.protocol.repeats > 1:
            text += " It used the first repeat of the folds."
        has_other_seeds = self.one.rows["seed"].nunique() > 1
        return f"{text} The test used the folds of seed {test.seed}." if has_other_seeds else text

    def _table(self, values: pd.Series, count: int, p: np.ndarray | float) -> pd.DataFrame:
        columns = [values.index, self.one.metric, values.to_numpy(), count, p]
        return pd.DataFrame(dict(zip(PERMUTATION_COLUMNS, columns, strict=True)))


def _histogram(shuffled: np.ndarray, observed: float, scale: Scale) -> Figure:
    figure, axes = plots.canvas(4.8, 2.2)
    axes.hist(scale.factor * shuffled[~np.isnan(shuffled)], bins=20, color=plots.BLUE)
    axes.axvline(scale.factor * observed, color=plots.ORANGE, linewidth=2)
    axes.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.set(xlabel=scale.with_unit, ylabel="shuffles")
    return figure
