"""A table and a figure for each ablation: the paper's Table 3, Fig. 5, Fig. K.1, Fig. K.2 and Table B.2."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from benchmark.report.document import Chart, Part, Section, Source, Table, as_text, best_rows
from benchmark.report.drawing import plots
from benchmark.report.score_matrix import COMPARISON, Scale, file_stem
from benchmark.report.sources import measured, published
from benchmark.report.wording import confidence
from benchmark.stats.across_folds import corrected_t_tests
from benchmark.stats.paired import paired_differences
from benchmark.store.contents import Contents
from benchmark.support.formats import Format, three_digits, with_and

SECONDS = Scale("seconds", "{:.4g}".format, higher_is_better=False, has_units=True)


@dataclass(frozen=True)
class Arms:
    source: Source
    name: str
    title: str
    numbers: pd.DataFrame  # by arm: each of `scales` with its _std, and the tests if there are any
    scales: dict[str, Scale]  # the first is drawn
    notes: Sequence[str] = ()
    cautions: Sequence[str] = ()

    def _scores(self, metric: str) -> tuple[pd.Series, pd.Series]:
        both = self.numbers.reindex(columns=[metric, f"{metric}_std"])
        return both[metric], both[f"{metric}_std"]

    def table(self) -> Table:
        text: dict[str, Any] = {"setting": self.numbers.index}
        best = []
        for metric, scale in self.scales.items():
            best += [(row, len(text)) for row in best_rows(self._scores(metric)[0], scale.higher_is_better)]
            text[scale.with_unit] = list(map(scale.with_spread, *self._scores(metric)))
        if "p" in self.numbers:
            formats = {"difference": next(iter(self.scales.values())).text, "p": three_digits, "holm_p": three_digits}
            text |= {name.replace("_", " "): list(as_text(self.numbers[name], how)) for name, how in formats.items()}
        numbers = self.numbers.rename_axis("setting").reset_index()
        shown = pd.DataFrame(text)
        return Table(self.source, self.name, self.title, shown, numbers, self.notes, self.cautions, best=best)

    def verdict(self, alpha: float) -> str:
        metric, scale = next(iter(self.scales.items()))
        scores = self.numbers[metric].dropna().sort_values(kind="stable")
        low, high = (f"{scale.text(scores.iloc[i])} ({scores.index[i]})" for i in (0, -1))
        sentence = f"The settings run from {low} to {high} in {scale.title}."
        if "holm_p" not in self.numbers or self.numbers["holm_p"].isna().all():
            return sentence
        differing = with_and(list(self.numbers.index[self.numbers["holm_p"] < alpha])) or "no other setting"
        return f"{sentence} The corrected resampled t-test separates {self.numbers.index[0]} from {differing}."

    def section(self) -> Section:
        caption = "Mean ± standard deviation over folds." if any("_std" in name for name in self.numbers) else ""
        chart = Chart(self.source, self.name, self.title, caption, self._plot, self.cautions)
        return Section(self.title, [self.table(), chart], folded=True)

    def _plot(self) -> Figure:
        metric, scale = next(iter(self.scales.items()))
        means, spreads = (scale.factor * values for values in self._scores(metric))
        lows = (means - spreads).mask((means <= spreads) & (scale is SECONDS), means)
        figure = plots.dot_plot(list(means.index), means, lows, means + spreads, scale.with_unit)
        if scale is SECONDS:
            plots.log_scale(figure.axes[0], figure.axes[0].xaxis)
        return figure


def published_ablations() -> Section:
    arms = partial(Arms, Source.PUBLISHED)
    backbones = published.read("backbones").set_index("backbone").rename("backbone={}".format)
    backbones.update(published.shares(backbones[["accuracy", "accuracy_std"]]))
    accuracy = {"accuracy": published.ACCURACY}
    scales = accuracy | {"auc": replace(Scale.of("auc"), text="{:.4f}".format)}
    times = published.read("ordering_seconds")
    times.index = "metric=" + times["metric"] + ", n_clusters=" + times["n_clusters"].astype(str)
    quoted = published.read("ablations")
    quoted.index = quoted["figure"] + ": " + quoted["setting"] + ", backbone=" + quoted["backbone"]
    title = "Values that the text gives for Fig. K.1 and K.2, on ai_d"
    in_text = arms("ablation_published_values", title, published.shares(quoted[["accuracy"]]), accuracy)
    parts: list[Part] = [
        arms("ablation_published_backbone", "Backbones on ai_d (Table 3)", backbones, scales).section(),
        arms(
            "ablation_published_ordering_time",
            "Ordering time on ai_d, on a GPU (Table B.2)",
            times,
            {"seconds": SECONDS},
        ).section(),
        Section(title, [in_text.table()], folded=True),
    ]
    return Section("Ablations", parts)


def measured_ablations(
    scores: pd.DataFrame, contents: Contents, alpha: float
) -> Iterator[tuple[pd.DataFrame, Arms | None]]:
    """The rows of each ablation on each dataset, and its arms if one of them has a score."""
    records = contents.by_key
    for (*_, series, dataset), rows in scores.groupby([*COMPARISON, "ablation", "dataset"]):
        stored = {model: records[key].setup.ablation for model, key in rows.groupby("model")["key"].first().items()}
        marks = dict(sorted(((m, arm) for m, arm in stored.items() if arm), key=lambda item: item[1].place))
        scope, first = measured.scope_of(rows), next(iter(marks.values()))
        # What follows the bracket is the mark of a version, if the arm's config changed between runs.
        arms = {model: mark.arm + model.rpartition(")")[2] for model, mark in marks.items()}
        rows = rows.assign(model=rows["model"].map(arms))
        main = measured.shown_metric(rows, contents, None)
        counted = measured.counted(rows, main)
        if counted.empty:
            yield rows, None
            continue
        notes = [measured.trials_note(counted), *measured.status_notes(rows.drop_duplicates("key"))]
        if first.timed:
            scales, folds = (
                {"seconds": SECONDS},
                {"seconds": measured.by_fold(counted.assign(value=counted["fit_seconds"]))},
            )
            notes.append("The time of one fit on a fold's training rows, on one thread.")
        else:
            folds = {m: measured.by_fold(measured.counted(rows, m)) for m in (main, "auc", "rmse")}
            scales = {metric: Scale.of(metric) for metric, table in folds.items() if not table.empty}
        numbers = pd.DataFrame(index=list(arms.values()))
        for metric in scales:
            numbers[metric], numbers[f"{metric}_std"] = folds[metric].mean(), folds[metric].std()
        if not first.timed:
            base, *others = numbers.index
            pairs = [(other, base) for other in others]
            tests = corrected_t_tests(
                folds[main].reindex(columns=numbers.index), measured.n_folds(counted), alpha, pairs
            )
            numbers = numbers.join(tests.set_index("model")[["difference", "p", "holm_p"]])
            notes.append(
                "Difference and p compare each row with the first, on the same folds, by the corrected resampled "
                "t-test; holm p is adjusted over the rows. Equal differences in all folds give no p."
            )
            if pd.notna(columns := counted["reduced_to"].max()):
                notes.append(f"† Models saw at most {columns:.0f} columns, chosen on training rows.")
        if rows["superseded"].any():
            notes.append(f"The data of {dataset} ran again later, changed or renamed.")
        name = "ablation_" + file_stem(series.replace(" of ", "_"), dataset, *scope.comparison)
        title = f"{first.title}: {series.partition(' of ')[2]} on {dataset}; {scope.conditions}"
        numbers = numbers.assign(dataset=dataset, **scope.columns)
        yield rows, Arms(Source.MEASURED, name, title, numbers, scales, notes, measured.cautions(rows))


def by_arm(scores: pd.DataFrame, contents: Contents) -> pd.DataFrame:
    """The rows of one ablation in the order of its arms, whose names take the models' place."""
    marks = [mark for key in scores["key"] if (mark := contents.by_key[key].setup.ablation)]
    names = [mark.arm + model.rpartition(")")[2] for mark, model in zip(marks, scores["model"], strict=True)]
    return scores.assign(model=names, model_label=names).iloc[np.argsort([mark.place for mark in marks], kind="stable")]


def across_datasets(scores: pd.DataFrame, contents: Contents, alpha: float) -> Iterator[Table]:
    """For each ablation that ran on several datasets, what each arm changes on average."""
    for (series, *conditions), rows in scores.groupby(["ablation", *COMPARISON]):
        metric = measured.shown_metric(rows, contents, None)
        counted, scale = by_arm(measured.counted(rows, metric), contents), Scale.of(metric)
        means = counted.pivot_table("value", "dataset", "model", sort=False).dropna()
        if min(means.shape) < 2 or scale.has_units:
            continue
        first = counted["model"].iloc[0]
        numbers = paired_differences(means, alpha).query("other == @first").assign(metric=metric, datasets=len(means))
        formats: dict[str, Format] = {"model": str, **dict.fromkeys(["difference", "low", "high"], scale.text)}
        name = "ablation_" + file_stem(series.replace(" of ", "_"), "all", *conditions)
        title = f"Ablation {series}: {scale.with_unit} against {first}, over {len(means)} datasets"
        note = f"The mean difference, paired over the datasets. Low to high is its {confidence(alpha)} interval."
        yield Table.of(measured.source_of(rows), name, title, numbers, formats, notes=[note])
