"""The tables of docs/findings.md, from the leaderboard and the published figures."""

import pandas as pd

from benchmark.config.catalog import Catalog
from benchmark.report.sources import published as paper
from benchmark.specs.protocol import default_protocol
from benchmark.stats import compare
from benchmark.store.leaderboard import ABLATIONS
from scripts.measure import HDLSS
from scripts.studies.plus_tables import paired, ranked_classification_sets, shipped

NESTED = "nested_5x5"
# By the arm of the ablation of size: its title.
SIZES = {
    "unchanged": "Defaults",
    "max_features=256": "Fewer columns: 256",
    "max_features=null": "Every column",
    "d_model=128, n_heads=4": "Width 128, four heads",
}
# By ablation: the arm that is the model as it is.
DEFAULT_ARMS = {
    "order": "order=dynamic",
    "rewiring": "rewiring=centrality",
    "fusion": "unchanged",
    "global_penalty": "loss=dfo, lambda_global=0.1",
    "backbone": "backbone=transformer",
}


def means(regime: str, budget: str, protocol: str = NESTED, metric: str = "accuracy") -> pd.DataFrame:
    """Datasets × models, times 100."""
    cells = shipped().query("regime == @regime and protocol == @protocol and task == 'classification'")
    return 100 * cells[cells["budget"].str.startswith(budget)].pivot_table(metric, "dataset", "model")


def arms(ablation: str, metric: str = "accuracy") -> pd.DataFrame:
    """Datasets × arms, times 100."""
    cells = shipped(ABLATIONS)
    arm = cells["model"].str.extract(rf"ablation {ablation} of dynatab: (.*)\)$", expand=False)
    return 100 * cells.assign(arm=arm).pivot_table(metric, "dataset", "arm")


def published() -> pd.DataFrame:
    """Datasets × models."""
    return paper.read("accuracy").pivot_table("mean", "dataset", "model")


def shared_with_the_paper(measured: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Our scores and the published ones, on the datasets and of the models that both sides have in full."""
    ours, theirs = measured.align(published(), join="inner")
    whole = ours.notna().all() & theirs.notna().all()
    return ours.loc[:, whole], theirs.loc[:, whole]


def untuned() -> pd.DataFrame:
    rows = []
    for regime in "hdlss", "ldlss", "mixed", "ldhss":
        ours, theirs = shared_with_the_paper(means(regime, "default", default_protocol(regime)))
        our_ranks, their_ranks = compare(ours).ranks, compare(theirs).ranks
        first, places = our_ranks.idxmin(), [f"{r.rank(method='min')['dynatab']:.0f}" for r in (our_ranks, their_ranks)]
        rows.append(
            (
                f"{regime.upper() if regime != 'mixed' else 'Mixed'}: {len(ours)} sets, {ours.shape[1]} models",
                " and ".join(places),
                f"{ours['dynatab'].mean():.1f} and {theirs['dynatab'].mean():.1f}",
                f"`{first}`, {ours[first].mean():.1f}",
                paired(ours[first], ours["dynatab"]),
            )
        )
    headings = [
        "Ours untuned, and published",
        "DynaTab's place",
        "Its accuracy",
        "Our first",
        "Its lead over `dynatab`",
    ]
    return pd.DataFrame(rows, columns=headings)


def networks() -> pd.DataFrame:
    """The paper's rivals, split by whether they train in epochs."""
    ours, theirs = shared_with_the_paper(means("hdlss", "default"))
    rivals = ours.columns.drop("dynatab")
    deep = [name for name in rivals if "epochs" in Catalog().file("model", name)["classification"]]
    capped = [name for name in deep if Catalog().file("model", name)["classification"].get("max_features")]
    kinds = {
        "networks on every column": [name for name in deep if name not in capped],
        "networks that see only some columns here": capped,
        "other rivals": list(rivals.drop(deep)),
    }
    rows = []
    for kind, names in kinds.items():
        here, there = ours[names].mean(axis=1), theirs[names].mean(axis=1)
        rows.append((f"{len(names)} {kind}", f"{here.mean():.1f}", f"{there.mean():.1f}", paired(here, there)))
    return pd.DataFrame(rows, columns=["Mean accuracy on five sets", "Ours, untuned", "Published", "Difference"])


def steps() -> pd.DataFrame:
    """A row that lacks a set has no mean and no change."""
    scores = arms("size")[list(SIZES)].rename(columns=SIZES)
    scores["8 trials, nested"] = means("hdlss", "quick")["dynatab"]
    scores["150 trials, nested"] = means("hdlss", "paper")["dynatab"]
    scores["8 trials on the test folds (optimistic)"] = means("hdlss", "quick", "flat")["dynatab"]
    scores["Published, on other folds"] = published()["dynatab"]
    rows, defaults = [], SIZES["unchanged"]
    for title, each in scores.loc[list(HDLSS)].items():
        shown = ["" if pd.isna(x) else f"{x:.1f}" for x in (*each, each.mean(skipna=False))]
        has_change = title != defaults and each.notna().all()
        rows.append((title, *shown, paired(each, scores[defaults]) if has_change else ""))
    return pd.DataFrame(rows, columns=["Accuracy", *HDLSS, "Mean", "Change"])


def tuned_rivals() -> pd.DataFrame:
    """Those that have all five sets."""
    before, after = (means("hdlss", budget).dropna(axis=1).mean() for budget in ("default", "paper"))
    theirs = published()
    printed = theirs.loc[list(HDLSS)].mean().map("{:.1f}".format)
    rows = [
        (f"`{model}`", f"{before[model]:.1f}", f"{score:.1f}", printed.get(model, ""))
        for model, score in after.sort_values(ascending=False).items()
        if model in theirs or model == "ridge"
    ]
    return pd.DataFrame(rows, columns=["Mean accuracy on five sets", "Untuned", "150 trials", "Published"])


def authors() -> pd.DataFrame:
    cells = shipped().query("regime != 'wide' and budget == 'default' and protocol != 'foundation_10x3'")
    by_model = cells.groupby(["model", "dataset"])[["accuracy", "fit_seconds"]].mean() * [100, 1]
    theirs, printed = by_model.loc["dynatab_authors"], published()["dynatab"]
    ours = by_model.loc["dynatab"].loc[theirs.index]

    def scored(side: pd.DataFrame, name: str) -> str:
        return f"{side.at[name, 'accuracy']:.1f} in {side.at[name, 'fit_seconds']:.0f} s"

    rows = [(name, scored(ours, name), scored(theirs, name), f"{printed[name]:.1f}") for name in theirs.index]
    rows.append(("Ours less theirs", paired(ours["accuracy"], theirs["accuracy"]), "", ""))
    return pd.DataFrame(rows, columns=["Accuracy, and one fit", "`dynatab`", "`dynatab_authors`", "Published"])


def ablations() -> pd.DataFrame:
    rows = []
    for name, default in DEFAULT_ARMS.items():
        accuracy, auc = arms(name), arms(name, "auc")
        rows += [
            (f"`{arm}`", str(len(auc)), paired(accuracy[arm], accuracy[default]), paired(auc[arm], auc[default]))
            for arm in auc.columns
            if arm != default
        ]
    return pd.DataFrame(rows, columns=["Change to `dynatab`", "Sets", "Accuracy", "AUC"])


def optimism() -> pd.DataFrame:
    ranked = ranked_classification_sets()
    flat = means("wide", "quick", "flat", "auc").loc[ranked]
    nested = means("wide", "quick", NESTED, "auc").loc[ranked, flat.columns]
    rows = [(f"`{model}`", paired(flat[model], nested[model])) for model in flat]
    rows.append(("Their mean", paired(flat.mean(axis=1), nested.mean(axis=1))))
    return pd.DataFrame(rows, columns=[f"{len(flat)} sets", "Overstatement of the AUC"])


TABLES = {table.__name__: table for table in (untuned, networks, steps, tuned_rivals, authors, ablations, optimism)}
