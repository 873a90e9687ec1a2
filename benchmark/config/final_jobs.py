"""The configs of fit, predict and validate."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

from benchmark.config.catalog import Catalog, Composed
from benchmark.config.check_plans import CheckKeys
from benchmark.config.dataset_plans import PlannedDataset
from benchmark.config.overrides import single_job
from benchmark.config.paths import absolute, results_dir
from benchmark.config.planner import Planner
from benchmark.config.requests import Request
from benchmark.specs.budget import SET_BY_THE_RUN
from benchmark.specs.cell import Cell
from benchmark.specs.final_options import FinalOptions
from benchmark.specs.records import Record
from benchmark.specs.report_options import require_prevalence
from benchmark.specs.setup import DatasetInfo
from benchmark.support.errors import UserError
from benchmark.support.messages import Messages
from benchmark.tasks import TASKS

OUTPUTS = {"predict": "predictions.csv", "validate": "validation.csv"}


class FitJob:
    """A table or a model that the request does not name can be filled in from earlier runs."""

    def __init__(self, request: Request, messages: Messages) -> None:
        self._catalog = Catalog(request.config_dir, messages)
        self._planner = Planner(self._catalog, messages, request)
        self._job = job = self._catalog.compose("fit", single_job(request.words))
        self.model_file, self.results_dir = _model_file(job), results_dir(job)
        self.names_a_table = bool(job.choices["dataset"] or request.tables)
        self._given_models = request.models
        self.names_a_model = bool(job.choices["model"] or request.models)
        self.has_panel = job.values["panel"] is not None
        sensitivity, positive = (job.values.pop(key) for key in ("sensitivity", "positive"))
        columns_of = job.values.pop("columns_of")
        self.options = FinalOptions(
            job.values["retry"] == "failed", sensitivity, _text(positive), request.columns or columns_of
        )
        self.keep_rows = job.values.pop("keep_rows")
        if not isinstance(self.keep_rows, bool):
            raise UserError(f"keep_rows must be true or false, not {self.keep_rows!r}.")
        del job.values["model_file"]
        if job.values["permutations"] is not None:
            raise UserError("fit reports no score, so permutations is only for run.")
        for key in job.typed_keys:
            if key.partition(".")[0] in ("limits", "ray"):
                raise UserError(f"fit trains in its own process, so {key} is only for run.")

    def close(self) -> None:
        self._planner.datasets.delete_copies()

    def use_table(self, stored: DatasetInfo) -> None:
        file = {key: stored.arguments.get(key, value) for key, value in self._catalog.file("dataset", "file").items()}
        values = self._job.values | {"dataset": file | {"task": stored.arguments["task"]}}
        self._job = replace(self._job, values=values, choices=self._job.choices | {"dataset": "file"})

    def use_model_of_the_panels(self) -> None:
        """The one whose scores a report shows against the number of columns kept."""
        self._job = replace(self._job, choices=self._job.choices | {"model": CheckKeys.parse(self._job.values).model})

    def use_settings_of(self, run: Record) -> None:
        """Its budget, objective, protocol and seed, apart from what the request sets."""
        job = self._job
        values, choices = dict(job.values), dict(job.choices)
        for group, name, spec in (
            ("budget", run.id.budget.name, run.setup.budget),
            ("protocol", run.id.protocol.name, run.setup.protocol),
        ):
            if group not in job.typed_keys and not job.choices["experiment"] and name in self._catalog.names(group):
                stored = {key: value for key, value in asdict(spec).items() if key not in SET_BY_THE_RUN}
                own = job.values.get(group, {})
                typed = {key: value for key, value in own.items() if f"{group}.{key}" in job.typed_keys}
                values[group], choices[group] = stored | typed, name
        if run.setup.budget.objective_code and not values["objective"]:
            own = run.setup.budget.objective
            raise UserError(f"the run was tuned for your metric {own}. Pass it in metrics, and name it as objective.")
        if run.setup.budget.trials:
            values["objective"] = values["objective"] or run.setup.budget.objective or TASKS[run.id.task].main_metric
        if "seed" not in job.typed_keys:
            values["seed"] = run.id.seed
        self._job = replace(job, values=values, choices=choices)

    def use_harmonising_of(self, best: Record) -> Record:
        """Returns the cell without it, as the model's name alone would give it."""
        if not (name := best.setup.recipe.harmonise):
            return best
        self._job = replace(self._job, values=self._job.values | {"harmonise": name})
        overrides = best.id.model.overrides.partition("harmonise=")[0].rstrip(", ")
        return replace(best, id=replace(best.id, model=replace(best.id.model, overrides=overrides)))

    def keeps_rows(self, model: str) -> bool:
        """As far as its file says."""
        return model in self._catalog.names("model") and bool(self._catalog.file("model", model).get("keeps_rows"))

    def use_model(self, best: Record) -> None:
        model, code = best.id.model, best.setup.recipe.code
        if not model.overrides and model.name in self._catalog.names("model"):
            self._job = replace(self._job, choices=self._job.choices | {"model": model.name})
            now = self.cell().recipe.code
            if (now and now.digest) == (code and code.digest):
                return
            raise UserError(f"the best model, {model}, ran with other code. Run it again, or name it: model=...")
        raise UserError(f"name {model} as it was run: model={model.name}, with its overrides or --config-dir.")

    @property
    def dataset(self) -> PlannedDataset:
        return self._planner.datasets.of(self._job)[0]

    @property
    def model_name(self) -> str:
        return self._given_models[0].name if self._given_models else str(self._job.choices["model"])

    @property
    def objective(self) -> str | None:
        return self._job.values["objective"]

    def cell(self) -> Cell:
        cell = self._planner.plan(self._job).cells[0]
        if cell.obstacle:
            raise UserError(cell.obstacle.reason)
        # No rows are held back for a score, so each of the protocol's folds validates.
        return replace(cell, setup=replace(cell.setup, protocol=replace(cell.protocol, tuning="flat")))


@dataclass(frozen=True)
class PredictJob:
    model_file: Path
    trust: bool
    rows: Path
    reading: Mapping[str, object]  # the options for reading `rows` that were typed
    output: Path
    explain: bool = False
    positive: str | None = None  # these two are only for validate
    prevalence: float | None = None
    recalibrate: int | None = None
    times: object = None  # only for predict


def predict_job(words: list[str], command: Literal["predict", "validate"] = "predict") -> PredictJob:
    job = Catalog().compose(command, single_job([word for word in words if word != "dataset=file"]))
    values = job.values
    if not isinstance(values["dataset"], dict) or not (values["dataset"]["path"] or values["dataset"]["blocks"]):
        raise UserError(f"{command} needs dataset.path=FILE, the new rows.")
    if not isinstance(values["trust"], bool):
        raise UserError(f"trust must be true or false, not {values['trust']!r}.")
    typed = {key: value for key, value in values["dataset"].items() if f"dataset.{key}" in job.typed_keys}
    labels = values["dataset"]["labels"]
    if not isinstance(labels, dict):
        raise UserError("the file of labels is set with dataset.labels.path=FILE.")
    typed["labels"] = {key: value for key, value in labels.items() if f"dataset.labels.{key}" in job.typed_keys}
    output = absolute(values["output"] or results_dir(job) / OUTPUTS[command])
    positive, prevalence = _text(values.get("positive")), values.get("prevalence")
    require_prevalence(prevalence, positive)
    if blocks := values["dataset"]["blocks"]:
        typed["blocks"] = blocks
    rows = absolute(values["dataset"]["path"] or next(iter(blocks.values())).get("path", ""))
    return PredictJob(
        _model_file(job),
        values["trust"],
        rows,
        typed,
        output,
        values["explain"] is True,
        positive,
        prevalence,
        values.get("recalibrate"),
        values["times"],
    )


def export_job(words: list[str]) -> tuple[Path, bool, Path]:
    """The model's file, whether it is trusted, and the signature's file."""
    job = Catalog().compose("export", single_job(words))
    return (
        _model_file(job),
        job.values["trust"] is True,
        absolute(job.values["output"] or results_dir(job) / "signature.csv"),
    )


def _text(value: object) -> str | None:
    """A class's name, which Python may give as a number or a boolean."""
    return None if value is None else str(value)


def _model_file(job: Composed) -> Path:
    return absolute(job.values["model_file"] or results_dir(job) / "model.zip")
