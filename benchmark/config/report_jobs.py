"""The config of report."""

import functools
from dataclasses import dataclass, fields
from pathlib import Path

from benchmark.config.catalog import Catalog, Composed
from benchmark.config.overrides import single_job
from benchmark.config.paths import absolute, results_dir
from benchmark.config.sources import name_list
from benchmark.specs.report_options import ReportOptions
from benchmark.support.errors import UserError, require_one_of

# Apart, so that one source's report never replaces another's unless asked to.
DEFAULT_DIRS = {
    "store": "results/runs",
    "paper": "results/published",
    "leaderboard": "results/leaderboard_report",
    "scores": "results/scores",
}


@dataclass(frozen=True)
class ScoreFileKeys:
    path: Path
    sep: str | None
    decimal: str | None
    encoding: str | None
    skip_rows: int | None
    model_column: str | None
    dataset_column: str | None
    score_column: str | None
    higher_is_better: bool | None


SCORE_FILE_KEYS = [key.name for key in fields(ScoreFileKeys) if key.name != "path"]
# By source: its name in a message, and the keys that only it takes.
OWN_KEYS = {
    "store": ("a store", ["detail", "against", "positive", "prevalence", "time"]),
    "leaderboard": ("the leaderboard", ["collection"]),
    "scores": ("scores=FILE", SCORE_FILE_KEYS),
}


@dataclass(frozen=True)
class ReportJob:
    source: str  # one of DEFAULT_DIRS
    results_dir: Path
    options: ReportOptions
    against_leaderboard: bool | None  # None: as the store's runs asked
    score_file: ScoreFileKeys | None
    only_the_papers: bool  # of the leaderboard's rows


def report_job(words: list[str]) -> ReportJob:
    catalog = Catalog()
    job = catalog.compose("report", single_job(words))
    values, source = job.values, _source(job)
    root = results_dir(job) if values["results_dir"] is not None else Path(DEFAULT_DIRS[source]).absolute()
    if values["against"] is not None:
        require_one_of("value of against", values["against"], ["leaderboard"])
    if values["collection"] is not None:
        require_one_of("collection of the leaderboard", values["collection"], ["paper"])
    files = values["files"] or ("main" if source == "leaderboard" else "all")
    require_one_of("value of files", files, ["main", "all"])
    options = ReportOptions(
        metric=values["metric"],
        alpha=values["alpha"],
        control=values["control"],
        top=values["top"],
        detail=values["detail"],
        datasets=name_list("datasets", values["datasets"]),
        models=name_list("models", values["models"]),
        optional_controls=[] if source == "scores" and "control" in job.typed_keys else catalog.names("model"),
        words=words,
        positive=None if values["positive"] is None else str(values["positive"]),
        prevalence=values["prevalence"],
        time=values["time"],
        in_full=files == "all",
        described=functools.cache(catalog.described),
    )
    against = values["against"] is not None if "against" in job.typed_keys else None
    score_file = _score_file(job) if source == "scores" else None
    return ReportJob(source, root, options, against, score_file, values["collection"] == "paper")


def _source(job: Composed) -> str:
    source = job.values["source"]
    require_one_of("source", source, ["store", "paper", "leaderboard"])
    if job.values["scores"] is not None:
        if source != "store":
            raise UserError(f"give either source={source} or scores=FILE.")
        source = "scores"
    for owner, (name, keys) in OWN_KEYS.items():
        for key in (key for key in keys if key in job.typed_keys and owner != source):
            raise UserError(f"{key} is only for a report on {name}.")
    return source


def _score_file(job: Composed) -> ScoreFileKeys:
    values = job.values
    if not isinstance(values["higher_is_better"], bool | None):
        raise UserError(f"higher_is_better must be true or false, not {values['higher_is_better']!r}.")
    return ScoreFileKeys(absolute(values["scores"]), **{key: values[key] for key in SCORE_FILE_KEYS})
