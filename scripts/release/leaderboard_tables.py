"""What the leaderboard holds: each table's runs, and the models of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from benchmark.config.catalog import Catalog
from benchmark.store.leaderboard import ABLATIONS
from scripts.studies.plus_tables import ranked_classification_sets

SAMPLE = "experiment=leaderboard_sample"
# One of its fits takes minutes, and it is no baseline: docs/findings.md sets it beside `dynatab`.
ON_REQUEST = "dynatab_authors"
# Those of the cheap suite whose 150 trials take minutes.
SHALLOW = [
    *("dummy", "ridge", "logistic", "lasso", "elastic_net", "svm", "svm_linear", "kernel_ridge", "pls"),
    *("shrunken_centroids", "shrinkage_lda", "naive_bayes", "knn", "decision_tree"),
]
# Those that have been tuned on every wide set. Each takes up to an hour of one core.
TUNED = [*SHALLOW, "ridge_cv", "ridge_cv_256", "ridge_rank", "mlp", "lightgbm", "dynatab_plus"]
# Slow models that run on the first repeat of every wide set: those of the paper's Table 1, and its strongest rivals.
RIVALS = ["dynatab", "xgboost", "tabularnn", "protogate", "catboost", "realmlp", "geneicl", "lasso_cv"]
WITH_150_TRIALS = [*SHALLOW, "mlp", "lightgbm", "random_forest", "xgboost", "tabularnn", "dynatab"]
# Of the paper's sets, those that have a corrected set-up.
FLAWED = {"ldlss": ["bupa", "hayes_roth", "pima"], "mixed": ["wdbc"]}


@dataclass(frozen=True)
class Run:
    words: list[str]
    models: list[str]
    datasets: Sequence[str] = ()  # none: all that its words choose
    folder: str = ""  # of the leaderboard

    @property
    def all_words(self) -> list[str]:
        words = [*self.words, f"datasets=[{','.join(self.datasets)}]"] if self.datasets else self.words
        # An ablation names its own model.
        return words if self.folder == ABLATIONS else [*words, f"suite.models=[{','.join(self.models)}]"]


def sample(catalog: Catalog) -> list[str]:
    return catalog.compose("run", [SAMPLE]).values["datasets"]


def tables(catalog: Catalog) -> dict[str, list[Run]]:
    return _of_wide_sets(catalog) | _of_the_papers_sets(catalog) | {"ablations": _ablations(catalog)}


def _of_wide_sets(catalog: Catalog) -> dict[str, list[Run]]:
    def wide(task: str, *words: str) -> list[str]:
        return ["collection=wide", f"task={task}", *words]

    cheap, once = catalog.file("suite", "cheap"), "protocol=nested_5x5"
    return {
        "wide": [
            Run(wide("classification", "budget=default"), cheap["models"]),
            Run(wide("regression", "budget=default"), cheap["models"]),
            Run(wide("survival", "budget=default"), cheap["survival"]),
        ],
        "tuned": [
            Run(wide("classification", once, "budget=quick"), TUNED),
            # With a linear kernel and a large C, one fit to collinear spectra takes the SVM a minute.
            Run(wide("regression", once, "budget=quick"), [model for model in TUNED if model != "svm"]),
        ],
        "optimism": [
            Run(wide("classification", "protocol=flat", "budget=quick"), ["knn", "lasso", "logistic"]),
            Run(["regime=hdlss", "setup=published", "protocol=flat", "budget=paper"], SHALLOW),
            Run(["regime=hdlss", "setup=published", "protocol=flat", "budget=quick"], ["dynatab"]),
        ],
        "sample": [Run([SAMPLE], catalog.names("model"))],
        "rivals": [
            Run(wide("classification", once, "budget=default"), RIVALS),
            Run(wide("survival", once, "budget=default"), ["dynatab", "geneicl"]),
        ],
    }


def _of_the_papers_sets(catalog: Catalog) -> dict[str, list[Run]]:
    untuned = ["setup=published", "budget=default"]
    models = list(dict.fromkeys([*catalog.file("suite", "cheap")["models"], *catalog.file("suite", "paper")["models"]]))
    return {
        "foundation": [Run(["experiment=foundation_models"], ["dynatab_plus", "ridge_rank"])],
        "paper": [
            *(Run([f"regime={regime}", *untuned], models) for regime in ("ldlss", "hdlss", "mixed")),
            *(Run([f"regime={regime}", "budget=default"], models, names) for regime, names in FLAWED.items()),
            Run(["regime=ldhss", *untuned], ["dummy", "ridge", "lightgbm", "xgboost", "dynatab"]),
            Run(["regime=hdlss", "task=regression", *untuned], ["dummy", "ridge", "svm", "dynatab"], ["drivface"]),
            *(
                Run([f"regime={regime}", *untuned], [ON_REQUEST], names)
                for regime, names in {"ldlss": [], "mixed": ["wdbc"], "hdlss": ["colon"]}.items()
            ),
        ],
        "paper_tuned": [
            Run(["regime=hdlss", "setup=published", "budget=paper"], WITH_150_TRIALS),
            Run(["regime=hdlss", "setup=published", "budget=quick"], ["dynatab", "protogate", "tabularnn"]),
        ],
    }


def _ablations(catalog: Catalog) -> list[Run]:
    def ablation(name: str, words: list[str], datasets: Sequence[str] = ()) -> Run:
        return Run([f"experiment=ablation_{name}", "ablation.reference=null", *words], ["dynatab"], datasets, ABLATIONS)

    on_wide = ["collection=wide", "protocol=nested_5x5"]
    return [
        ablation("order", on_wide, ranked_classification_sets()),
        *(ablation(name, on_wide, sample(catalog)) for name in ("fusion", "global_penalty", "rewiring", "backbone")),
        ablation("size", ["regime=hdlss", "setup=published"]),
    ]
