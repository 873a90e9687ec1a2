"""The one estimate of a study: whether its best model beats chance, and how well it will do."""

from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import pandas as pd

from benchmark.metrics import METRICS, Predictions
from benchmark.report import wording
from benchmark.report.document import Answer
from benchmark.report.sections.batches import Batches
from benchmark.report.sections.finding import Finding, in_words
from benchmark.report.sections.one_dataset import OneDataset
from benchmark.report.sections.permutations import Shuffled
from benchmark.specs.check import Rows
from benchmark.specs.records import Record
from benchmark.splits import Design
from benchmark.stats.estimate import NEW_BATCH, OVERSTATING, Estimate, estimate, for_new_batch, leading
from benchmark.stats.evidence import Evidence
from benchmark.stats.out_of_fold import Repeat
from benchmark.support.errors import counted
from benchmark.support.formats import Format, three_digits, whole

SIGNAL, EXPECT = "Is there a signal?", "How well will it do on new samples?"
IN_A_BATCH = "How well will it do in a new batch or laboratory?"


@dataclass(frozen=True)
class Estimates:
    one: OneDataset
    rows: Rows | None
    permutations: Shuffled
    batches: Batches | None

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(Design(self.one.problem, self.one.y, self.rows.group_array if self.rows else None))

    @cached_property
    def usual(self) -> Estimate:
        one = self.one
        models = {model: _repeats(cells) for model, cells in one.cells.items()}
        found = estimate(models, one.metric, self.evidence, one.alpha, one.best)
        if one.best_cells[0].setup.protocol.split == "batches":
            found = replace(found, applies_to=NEW_BATCH)
        if self.rows is None and one.best_cells[0].setup.dataset.groups:
            return found.undecided("the store lacks its groups, which the same run adds when it is started again")
        if one.matrix.scope.optimistic and any(cell.outcome.trials for cell in one.best_cells):
            return found.undecided("it was tuned on its test folds, and needs another protocol")
        if self.batches and self.batches.decides:
            return found.undecided("the batch decides the target, and it needs batches that hold several targets")
        return found if (p := self.permutations.deciding_p) is None else found.with_test(p, one.alpha)

    @cached_property
    def for_batch(self) -> Estimate | None:
        """None unless most rows could be tested by a model that had not seen their batch."""
        one = self.one
        if self.usual.applies_to == NEW_BATCH:
            return None
        held_out = {model: [folds] for model in one.cells if self.batches and (folds := self.batches.folds(model))}
        if one.best not in held_out or 2 * sum(len(fold.rows) for fold in held_out[one.best][0]) <= len(one.y):
            return None
        found = for_new_batch(estimate(held_out, one.metric, self.evidence, one.alpha, one.best), self.usual)
        return found.undecided(self.usual.lacks) if self.usual.lacks else found

    @cached_property
    def in_order(self) -> list[Estimate]:
        """The one that leads comes first."""
        if self.for_batch is None or self.batches is None:
            return [self.usual]
        both = [self.usual, self.for_batch]
        return (
            both
            if leading(self.usual, self.for_batch, self.batches.association_p < self.one.alpha) is self.usual
            else both[::-1]
        )

    def answers(self) -> list[Answer]:
        one, first = self.one, self.in_order[0]
        model, title, evidence = one.matrix.label(first.model), one.matrix.scale.title, one.file_name("estimate")
        if first.beats_chance is None:
            signal = f"{one.name} cannot tell whether the best model, {model}, beats chance: {first.lacks}."
            score = (
                f"Its out-of-fold {title} is {in_words(first.observed, one.metric)}, which may be far from the truth."
            )
            return [Answer(SIGNAL, [signal], evidence), Answer(EXPECT, [score, self._meaning(first)], evidence)]
        outcome = "beats chance" if first.beats_chance else "is not shown to beat chance"
        if first.applies_to == NEW_BATCH:
            outcome += " on a new batch"
        could_be_batch = self.batches and self.batches.could_explain and first.applies_to != NEW_BATCH
        but = ", but batch could explain part of its score" if first.beats_chance and could_be_batch else ""
        p = "p < 0.001" if first.p < 0.001 else f"p = {_p(first.p, one.alpha)}"
        found = [Answer(SIGNAL, [f"On {one.name}, the best model, {model}, {outcome} ({p}){but}."], evidence)]
        for each in self.in_order:
            is_batch = each.applies_to == NEW_BATCH
            where = "In a new batch" if is_batch else "On new samples like these"
            lines = [f"{where}, expect {wording.with_article(title)} of about {self._figure(each)}."]
            if each is first:
                lines.append(self._meaning(each))
                if each.models > 1:
                    lines.append(f"This allows for its being the best of {each.models} models.")
            shown = one.file_name("batch_scores") if is_batch and self.batches else evidence
            found.append(Answer(IN_A_BATCH if is_batch else EXPECT, lines, shown))
        if self.batches is None and one.matrix.is_own:
            unknown = (
                "The table names no batches, so it cannot tell how well it does in a new one. Scores often fall there."
            )
            found.append(Answer(IN_A_BATCH, [unknown]))
        return found

    def _meaning(self, found: Estimate) -> str:
        metric = METRICS[found.metric]
        scale = f"{metric.in_words(found.chance)} is guessing and {metric.perfect * self.one.matrix.scale.factor:g}"
        return f"{metric.meaning} {scale}{'%' if metric.percent else ''} is perfect.".strip()

    def _figure(self, found: Estimate) -> str:
        value, low, high = (in_words(each, found.metric) for each in (found.value, found.low, found.high))
        return f"{value} ({self.one.level} interval {low} to {high})"

    def finding(self) -> Finding:
        one, units = self.one, counted(self.evidence.n_units, self.evidence.unit)
        numbers = pd.DataFrame(map(asdict, self.in_order))
        formats: dict[str, Format] = {"applies_to": str, "model": one.matrix.label, "models": whole}
        formats |= dict.fromkeys(["observed", "value", "low", "high", "chance"], one.matrix.scale.text)
        method = (
            f"The best model's score was taken over all out-of-fold predictions, with {units} as the evidence. Its "
            f"{one.level} interval and p allow for the folds' shared training rows"
            + (f" and for the choice among {len(one.cells)} models" if len(one.cells) > 1 else "")
            + f", and {100 * OVERSTATING * one.alpha:g}% lies beyond the interval's worse end."
        )
        note = "Chance is the score of a guess that never looks at a row."
        subject = f"the best model's expected {one.matrix.scale.with_unit}"
        table = one.table("estimate", subject, numbers, formats | {"p": three_digits}, method, note)
        return Finding(parts=[table], methods=[] if self.usual.lacks else [method], files={"estimate": numbers})


def _repeats(cells: list[Record]) -> list[Repeat]:
    repeats: dict[tuple[int, int], list[Predictions]] = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: (cell.id.seed, cell.id.repeat, cell.id.fold)):
        if cell.predictions:
            repeats[cell.id.seed, cell.id.repeat].append(cell.predictions)
    return list(repeats.values())


def _p(p: float, alpha: float) -> str:
    """With the digits that it takes to show on which side of `alpha` it lies."""
    return next((text for digits in (2, 3, 4) if (float(text := f"{p:.{digits}g}") <= alpha) == (p <= alpha)), str(p))
