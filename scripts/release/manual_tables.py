"""Write the manual's tables from results/ and conf/. Each stands between two comments that name it."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmark.config.catalog import Catalog
from benchmark.specs.recipe import HARMONISERS
from benchmark.stats import compare
from scripts.release import findings_tables
from scripts.release.cohort_rows import CLASSES_ALIKE
from scripts.release.leaderboard_tables import sample
from scripts.studies.plus_tables import LEADERBOARD, paired, shipped, wide_collection, wide_sets

ROOT = Path(__file__).parents[2]
MARKED = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
TITLES = {"auc": "Mean AUC", "r2": "Mean R²", "c_index": "Mean concordance"}


@functools.cache
def folds() -> pd.DataFrame:
    """Of the ranked wide sets."""
    cells, sets = shipped(), wide_collection()
    return cells[(cells["regime"] == "wide") & cells["dataset"].isin(sets.index[~sets["leaks"]])]


def means(metric: str, protocol: str, tuned: bool = False, repeats: int = 3) -> pd.DataFrame:
    """Datasets × models, times 100, for the models that have every dataset."""
    cells = folds().dropna(subset=metric)
    cells = cells[
        (cells["protocol"] == protocol) & ((cells["budget"] != "default") == tuned) & (cells["repeat"] < repeats)
    ]
    return 100 * cells.pivot_table(metric, "dataset", "model").dropna(axis=1)


def on_first_repeat(metric: str) -> pd.DataFrame:
    """The cheap models, and the slow ones that have every dataset."""
    return means(metric, "repeated_3x5", repeats=1).join(means(metric, "nested_5x5"))


def on_sample() -> pd.DataFrame:
    cells = folds().query("protocol == 'nested_5x5' and budget == 'default'")
    cells = cells[cells["dataset"].isin(sample(Catalog()))]
    return 100 * cells.pivot_table("auc", "dataset", "model").dropna(axis=1)


def survival_of_other_sources() -> pd.DataFrame:
    scores = means("c_index", "repeated_3x5")
    return scores.loc[[name for name in scores.index if "pipeline" not in Catalog().file("dataset", f"wide/{name}")]]


def ranking(scores: pd.DataFrame, metric: str, first: int | None = None, also: tuple[str, ...] = ()) -> pd.DataFrame:
    compared = compare(scores)
    ranks = compared.ranks.sort_values(kind="stable")
    best, shown = ranks.index[0], [m for m in ranks.index if m in (*ranks.index[:first], *also)]
    return pd.DataFrame(
        {
            f"{len(scores)} sets": [f"`{model}`" for model in shown],
            f"Average rank of {len(ranks)}": [f"{ranks[model]:.1f}" for model in shown],
            TITLES[metric]: [f"{scores[model].mean():.1f}" for model in shown],
            "Against the first": ["" if m == best else paired(scores[m], scores[best]) for m in shown],
            "Wilcoxon-Holm p": ["" if m == best else f"{compared.wilcoxon_holm.loc[best, m]:.1g}" for m in shown],
        }
    )


def tuning(metric: str) -> pd.DataFrame:
    tuned, untuned = means(metric, "nested_5x5", tuned=True), means(metric, "repeated_3x5", repeats=1)
    # Some models have nothing to tune.
    models = [
        model
        for model in tuned.mean().sort_values(ascending=False).index
        if (tuned[model] - untuned[model]).abs().max() > 1e-6
    ]
    rows = [(f"`{m}`", untuned[m], tuned[m]) for m in models]
    rows.append(("Their mean", untuned[models].mean(axis=1), tuned[models].mean(axis=1)))
    cells = [
        (name, f"{before.mean():.1f}", f"{after.mean():.1f}", paired(after, before)) for name, before, after in rows
    ]
    return pd.DataFrame(cells, columns=[TITLES[metric], "Untuned", "Tuned", "Gain"])


def kept_back(metric: str) -> pd.DataFrame:
    scores = means(metric, "repeated_3x5")
    return ranking(scores[scores.index.isin(wide_sets(development=False).index)], metric, 5)


def estimate() -> pd.DataFrame:
    grid, real = (pd.read_csv(ROOT / "results" / "estimate" / f"{name}.csv") for name in ("grid", "real"))
    noise, told = grid[grid["signal"] == 0], grid.dropna(subset="covered")
    power = grid[
        (grid["design"].str.match(r"40 × \d+, 5:5")) & (grid["metric"] == "auc") & grid["truth"].between(0.78, 0.82)
    ]
    widths = (grid["width"] / grid["delong_width"]).dropna()
    parts = {
        "Noise that beats chance, %": 100 * noise["beats_chance"],
        "Intervals that cover the true score, %": 100 * told["covered"],
        "40 rows with a true AUC of 0.78 to 0.82 that beat chance, %": 100 * power["beats_chance"],
        "Real sets: intervals that cover the other rows' score, %": 100 * real["covered"].dropna(),
        "Width over that of DeLong's interval for a fixed score": widths,
    }
    rows = [
        (name, str(len(x)), *(f"{each:.1f}" for each in (x.min(), x.median(), x.max()))) for name, x in parts.items()
    ]
    return pd.DataFrame(rows, columns=["", "Designs", "Lowest", "Median", "Highest"])


def selectors() -> pd.DataFrame:
    sets, rows = wide_collection(), []
    table = pd.read_csv(LEADERBOARD / "selectors" / "sizes.csv")
    table = table[table["dataset"].isin(sets.index[~sets["leaks"]])]
    ten = table[table["columns"] == 10]
    unseen = 100 * ten[ten["dataset"].isin(wide_sets(development=False).index)].pivot_table(
        "auc", "dataset", "selector"
    )
    for name in ten.groupby("selector")["auc"].mean().sort_values(ascending=False).index:
        own, at_ten = table[table["selector"] == name], ten[ten["selector"] == name]
        aucs = [f"{100 * auc:.1f}" for auc in own.groupby("columns")["auc"].mean()]
        gain = "" if name == "f_score" else paired(unseen[name], unseen["f_score"])
        rows.append(
            (f"`{name}`", *aucs, gain, f"{at_ten['stability'].mean():.2f}", f"{at_ten['seconds'].median():.2f}")
        )
    headings = ["Selector", "5 columns", "10", "20", "50", "Gain at 10 on the other half", "Stability", "Seconds"]
    return pd.DataFrame(rows, columns=headings)


def cohort_means(metric: str, classes_alike: bool = False) -> pd.DataFrame:
    """Families × (model, how it ran), times 100."""
    cells = shipped("cohorts").query("task == 'classification'")
    cells = cells[(cells["dataset"] != "abide_freesurfer") & (cells["model"] != "dummy")]
    cells = cells[cells["model"].str.contains("|".join(CLASSES_ALIKE.values()), case=False) == classes_alike]
    how = cells["model"].str.extract(r"harmonise=(\w+)", expand=False).fillna("held out")
    cells = cells.assign(
        name=cells["model"].str.partition(" ")[0], how=how.mask(cells["protocol"] == "nested_5x5", "folds")
    )
    return 100 * cells.pivot_table(metric, "dataset", ["name", "how"])


def cohorts() -> pd.DataFrame:
    auc, balanced = (cohort_means(metric).mean().unstack() for metric in ("auc", "balanced_accuracy"))
    ways = {"folds": "Ordinary folds", "held out": "Held out"}
    ways |= {name: f"`{name}`" + " ‡" * bool(label) for name, label in HARMONISERS.items()}
    rows = [
        (f"`{model}`", *(f"{auc.at[model, how]:.1f}, {balanced.at[model, how]:.1f}" for how in ways))
        for model in auc["held out"].sort_values(ascending=False).index
    ]
    auc, balanced = (cohort_means(metric, True).mean().unstack() for metric in ("auc", "balanced_accuracy"))
    for model, setting in CLASSES_ALIKE.items():
        cells = [f"{auc.at[model, how]:.1f}, {balanced.at[model, how]:.1f}" if how in auc else "" for how in ways]
        rows.append((f"`{model}`, `{setting}`", *cells))
    return pd.DataFrame(rows, columns=["Model", *ways.values()])


def cohort_gaps() -> pd.DataFrame:
    rows = []
    for metric, title in ("auc", "AUC"), ("balanced_accuracy", "Balanced accuracy"):
        usual, held_out = (
            pd.DataFrame(cohort_means(metric).xs(how, axis=1, level="how")) for how in ("folds", "held out")
        )
        agreement = usual.corrwith(held_out, axis=1, method="spearman")
        rows.append((title, paired(usual.mean(axis=1), held_out.mean(axis=1)), paired(agreement, 0 * agreement)))
    return pd.DataFrame(
        rows, columns=["", "Ordinary folds less held out", "Spearman's correlation of the models' ranks"]
    )


def foundation() -> pd.DataFrame:
    cells = shipped().query("protocol == 'foundation_10x3'").dropna(subset="auc")
    measured = cells.pivot_table("auc", "model", "dataset").rename("`{}`, measured".format)
    published = pd.read_csv(ROOT / "results/paper/foundation_models.csv").pivot_table("auc", "model", "dataset")
    both = 100 * pd.concat([measured, published[measured.columns].rename("{}, published".format)])
    both = both.assign(Mean=both.mean(axis=1)).sort_values("Mean", ascending=False)
    return both.map("{:.1f}".format).rename_axis("AUC").reset_index()


TABLES = findings_tables.TABLES | {
    "foundation": foundation,
    "cohorts": cohorts,
    "cohort_gaps": cohort_gaps,
    "selectors": selectors,
    "estimate": estimate,
    "classification": lambda: ranking(means("auc", "repeated_3x5"), "auc"),
    "regression": lambda: ranking(means("r2", "repeated_3x5"), "r2", 8),
    "tuning": lambda: tuning("auc"),
    "tuning_regression": lambda: tuning("r2"),
    "sample": lambda: ranking(on_sample(), "auc", 10, ("dynatab",)),
    "rivals": lambda: ranking(on_first_repeat("auc"), "auc", 5, tuple(means("auc", "nested_5x5"))),
    "survival": lambda: ranking(means("c_index", "repeated_3x5"), "c_index"),
    "survival_rivals": lambda: ranking(on_first_repeat("c_index"), "c_index", 1, tuple(means("c_index", "nested_5x5"))),
    "survival_others": lambda: ranking(survival_of_other_sources(), "c_index"),
    "kept_back": lambda: kept_back("auc"),
    "kept_back_regression": lambda: kept_back("r2"),
}


def markdown(table: pd.DataFrame) -> str:
    lines = [" | ".join(table.columns), "---" + " | --:" * (table.shape[1] - 1), *map(" | ".join, table.to_numpy())]
    return "".join(f"| {line} |\n" for line in lines)


def keys() -> str:
    """Each command's config as it is, with its comments, but for what only Hydra reads."""
    parts = []
    for name in "run", "dataset/file", "fit", "predict", "validate", "export", "report":
        text = (ROOT / "conf" / f"{name}.yaml").read_text(encoding="utf-8")
        text = re.sub(r"(?m)^(hydra:\n(  .*\n?)*|_target_.*\n|  - (_self_|override .*)\n)", "", text)
        parts.append(f"## `{name.replace('/', '=')}`\n\n```yaml\n{text.strip()}\n```\n")
    return "\n".join(parts)


def pages() -> Iterator[tuple[Path, str]]:
    """Each with the text that it should have."""

    def filled(found: re.Match[str]) -> str:
        return f"{found[1]}\n{keys() if found[2] == 'keys' else markdown(TABLES[found[2]]())}\n{found[3]}"

    for page in ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")):
        yield page, MARKED.sub(filled, page.read_text(encoding="utf-8"))


def main() -> None:
    for page, current in pages():
        page.write_text(current, encoding="utf-8")


if __name__ == "__main__":
    main()
