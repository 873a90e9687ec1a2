"""One model fitted on all rows, its predictions, and its scores on another cohort."""

import os
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from benchmark.api.arguments import PathLike, request_for
from benchmark.config.final_jobs import FitJob, PredictJob
from benchmark.data.user.in_memory import Roles
from benchmark.final import predict as predicting
from benchmark.final import saved, signature
from benchmark.final import validate as validating
from benchmark.final.choice import best_model, latest_cell, stored_table
from benchmark.final.fit import fit_on_all_rows
from benchmark.final.new_rows import Cohort, NewRows
from benchmark.specs.records import CellId
from benchmark.specs.report_options import require_prevalence
from benchmark.store.cells import Store
from benchmark.store.contents import Contents
from benchmark.support.atomic import write_atomically
from benchmark.support.errors import UserError
from benchmark.support.messages import Messages


@dataclass(frozen=True, repr=False)
class FittedModel:
    """What `benchmark.fit` returns: the estimator with its preprocessing, its columns and its classes."""

    _saved: saved.SavedModel
    _keep_rows: bool = False

    @property
    def name(self) -> str:
        return self._saved.about.model

    @property
    def params(self) -> dict[str, Any]:
        """Those that tuning chose. It is empty if the defaults won."""
        return dict(self._saved.about.params)

    @property
    def panel(self) -> list[str]:
        """The columns that it was cut down to. It is empty if it uses all."""
        return list(self._saved.panel)

    @property
    def threshold(self) -> float | None:
        """On the probability of the class `positive`, if a sensitivity was asked for."""
        return self._saved.threshold.value if self._saved.threshold else None

    @property
    def markers(self) -> pd.DataFrame:
        """What each column of the panel does. Without a panel, the ten with the highest F-score."""
        return pd.DataFrame(self._saved.markers)

    def export(self, path: PathLike) -> None:
        """As a table of points, and a workbook of the same name, if the model adds up its columns' points."""
        export(self._saved, Path(path).expanduser())

    def predict(self, X: Any, **reading: object) -> pd.DataFrame:
        """As `benchmark.predict`."""
        return predict(self, X, **reading)  # type: ignore[arg-type]

    def save(self, path: PathLike, keep_rows: bool = False) -> None:
        """As the archive that `predict` reads. A model that holds its training rows, as KNN does, needs `keep_rows`."""
        saved.require_free(Path(path))
        saved.save(self._saved, Path(path), keep_rows or self._keep_rows)

    def __repr__(self) -> str:
        return f"{self.name}, fitted on {self._saved.about.rows} rows with {self.params or 'its defaults'}"


def fit(
    X: Any = None,
    y: Any = None,
    *,
    model: object = None,
    groups: Any = None,
    batch: Any = None,
    covariates: Any = None,
    transform: str | dict[str, str] | None = None,
    keep: Any = None,
    event: Any = None,
    event_value: Any = None,
    name: str = "table",
    results_dir: PathLike | None = None,
    config_dir: PathLike | None = None,
    progress: bool | None = None,
    **keys: object,
) -> FittedModel:
    """Tune one model by cross-validation on all rows, and refit it on them.

    `model` is one of our models' names, an estimator or a `benchmark.Model`. Without it, the best model on this table
    in `results_dir` is taken. The other arguments are those of `benchmark.run`. It is saved only if `model_file`
    names a file. After a run in `results_dir`, that run's budget, objective, protocol and seed are the defaults. It
    shows no progress bar, whatever `progress` is.

    `panel=10` keeps only 10 columns, which `selector` chooses. `sensitivity=0.9, positive="ill"` sets a threshold
    on that class's probability, from out-of-fold predictions, and `predict` then uses it.
    """
    if isinstance(model, str):
        model, keys = None, {"model": model, **keys}
    elif model is None and results_dir is None and keys.get("panel") is None:
        raise UserError("fit needs a model, or the results_dir of a run from which to take the best.")
    if keys.get("positive") is not None:
        keys["positive"] = str(keys["positive"])  # the class True is no YAML boolean
    roles = Roles(groups, batch, covariates, transform, keep, event, event_value)
    with request_for(X, y, roles, name, None if model is None else [model], results_dir, config_dir, keys) as request:
        with closing(FitJob(request, Messages())) as job:
            fitted = fit_and_save(job, Messages()) if keys.get("model_file") else _fit(job, Messages())
        return FittedModel(fitted, job.keep_rows)


def fit_and_save(job: FitJob, messages: Messages) -> saved.SavedModel:
    saved.require_free(job.model_file)
    job.model_file.parent.mkdir(parents=True, exist_ok=True)  # fails now, and not after the tuning
    model = _fit(job, messages, saves=True)
    saved.save(model, job.model_file, job.keep_rows)
    return model


def _fit(job: FitJob, messages: Messages, saves: bool = False) -> saved.SavedModel:
    store = Store(job.results_dir)
    takes_the_best = not job.names_a_model and not job.has_panel
    if not job.names_a_model and not takes_the_best:
        job.use_model_of_the_panels()
    contents = Contents.read(store)
    if takes_the_best or not job.names_a_table:
        for warning in contents.warnings():
            messages.warn(warning)
    if not job.names_a_table:
        job.use_table(stored_table(contents, store.root))
    if takes_the_best:
        best = best_model(
            contents, job.dataset.id, job.objective, store.root, lambda name: job.keeps_rows(name) and not job.keep_rows
        )
        messages.say(str(best))
        job.use_settings_of(best.cell)
        job.use_model(job.use_harmonising_of(best.cell))
    elif latest := latest_cell(contents, job.dataset.id, job.model_name):
        job.use_settings_of(latest)
    cell = job.cell()
    keeps_rows = job.keeps_rows(cell.id.model.name)
    if saves:  # before the tuning
        saved.require_no_rows(cell.id.model, keeps_rows, job.keep_rows)
    model = fit_on_all_rows(cell, store, job.options, messages)
    ran = [
        r.scores for r in contents.newest if r.scores and _same_run(r.id, cell.id) and job.options.columns_of is None
    ]
    expected = pd.DataFrame(ran).mean().dropna().to_dict()
    return replace(model, holds_rows=model.holds_rows or keeps_rows, expected=expected)


def _same_run(a: CellId, b: CellId) -> bool:
    return (a.dataset, a.model, a.protocol, a.budget, a.seed) == (b.dataset, b.model, b.protocol, b.budget, b.seed)


def predict(
    model: FittedModel | PathLike,
    X: Any,
    *,
    trust: bool = False,
    explain: bool = False,
    times: object = None,
    **reading: object,
) -> pd.DataFrame:
    """A table with the column "prediction" and, for classes, a column "p(CLASS)" for each. A threshold adds "rule".

    In survival the prediction is a risk score, and "p(free at TIME)" is the chance of being free of the event.

    Parameters
    ----------
    model : what `benchmark.fit` returned, or the path of a saved model.
    X : an array, a DataFrame, a SciPy sparse matrix, or the path of a file. Named columns are matched by name.
    trust : whether to load a saved model that holds a pickle, which runs whatever code its maker put there.
    explain : whether to add the column "drivers", with the markers that move each row's score most.
    times : for survival, the times of those chances. The default is three round ones.
    **reading : for a file, the options that differ from the training file's, such as sep=";". absent=0 counts
        the columns that X lacks as 0, as for taxa that no new sample has.
    """
    loaded = _loaded(model, trust)
    if isinstance(X, str | os.PathLike):
        rows = NewRows.from_file(loaded, Path(X).expanduser(), reading)
    else:
        rows = NewRows.from_python(loaded, X, _absent(reading))
    return predicting.predictions(loaded, rows, Messages(), as_given=True, explain=explain, times=times)


def validate(
    model: FittedModel | PathLike,
    X: Any,
    y: Any = None,
    *,
    groups: Any = None,
    event: Any = None,
    event_value: Any = None,
    positive: object = None,
    prevalence: float | None = None,
    recalibrate: int | None = None,
    report: PathLike | None = None,
    trust: bool = False,
    **reading: object,
) -> pd.DataFrame:
    """A model's scores on another labelled cohort, each with a 95% interval, as in validation.csv.

    Parameters
    ----------
    model, X, trust, **reading : as for `benchmark.predict`. For a file, labels={"path": ...} names a file of labels.
    y, groups, event, event_value : as for `benchmark.run`. For a file they name columns, as in training.
    positive : give sensitivity, specificity and predictive values for this class only.
    prevalence : of that class, for the predictive values. The default is its share of the rows.
    recalibrate : a number of rows on which to shift the model. Only the others are scored.
    report : a folder for a page with the ROC curve and the calibration, and for a recalibrated model.
    """
    name = None if positive is None else str(positive)
    require_prevalence(prevalence, name)
    loaded = _loaded(model, trust)
    if isinstance(X, str | os.PathLike):
        columns = {
            key: value for key, value in [("target", y), ("group", groups), ("event", event)] if value is not None
        }
        if not all(isinstance(value, str) or value is False for value in columns.values()):
            raise UserError("with a file as X, y, groups and event must be the names of columns.")
        columns |= {} if event_value is None else {"event_value": event_value}
        cohort = Cohort.from_file(loaded, Path(X).expanduser(), reading | columns)
    elif y is None:
        raise UserError("validate needs y, the true target of each row.")
    else:
        cohort = Cohort.from_python(loaded, X, y, Roles(groups, event=event, event_value=event_value), _absent(reading))
    found = validating.validation(loaded, cohort, name, prevalence, Messages(), recalibrate)
    if report is not None:
        _write_report(found, name, Path(report).expanduser())
    return found.table


def _write_report(found: validating.Validation, positive: str | None, folder: Path) -> None:
    from benchmark.report.render.folder import write
    from benchmark.report.sections.new_cohort import new_cohort

    model = replace(found.model, positive=positive or found.model.positive)
    is_one = len(model.classes) == 2 or model.positive in model.classes
    drawn = {k: name for k, name in enumerate(model.classes) if not is_one or k == model.positive_code}
    title = f"{model.about.model} on {len(found.units)} new rows"
    lines = [str(model.threshold)] * bool(model.threshold) + [line.strip() for line in validating.lines(found.table)]
    write(new_cohort(title, found.table, found.predictions, found.units, drawn, model.expected, lines), folder)
    if model.offsets and not model.holds_rows:  # a report is sent on
        saved.save(found.model, folder / "recalibrated.zip")


def _absent(reading: dict[str, object]) -> object:
    """The one option that also holds for a table that is no file."""
    if others := [key for key in reading if key != "absent"]:
        raise UserError(f"{', '.join(others)} is only for reading a file.")
    return reading.get("absent")


def _loaded(model: FittedModel | PathLike, trust: bool) -> saved.SavedModel:
    return model._saved if isinstance(model, FittedModel) else saved.load(Path(model).expanduser(), trust)


def export(model: saved.SavedModel, path: Path) -> None:
    from benchmark.final.workbook import workbook

    signature.require_free(path)
    table = signature.signature(model)
    write_atomically(path, signature.as_csv(model, table).encode())
    write_atomically(path.with_suffix(".xlsx"), workbook(table, signature.outcomes(model), bool(model.classes)))


def predict_to_file(job: PredictJob, messages: Messages) -> None:
    predicting.require_free(job.output, [job.rows, job.model_file])
    model = saved.load(job.model_file, job.trust)
    table = predicting.predictions(
        model, NewRows.from_file(model, job.rows, job.reading), messages, explain=job.explain, times=job.times
    )
    predicting.write(table, job.output)
    messages.say(f"Wrote the predictions of {model.about.model} for {len(table)} rows to {job.output}.")


def validate_to_file(job: PredictJob, messages: Messages) -> None:
    validating.require_free(job.output)
    model = saved.load(job.model_file, job.trust)
    cohort = Cohort.from_file(model, job.rows, job.reading)
    found = validating.validation(model, cohort, job.positive, job.prevalence, messages, job.recalibrate)
    table = found.table
    validating.write(table, job.output)
    messages.say(f"{model.about.model} on the {len(found.units)} rows of {job.rows.name}:")
    for line in validating.lines(table):
        messages.say(line)
    _write_report(found, job.positive, folder := job.output.with_suffix(""))
    messages.say(f"Wrote these scores to {job.output}, and a report to {folder / 'index.html'}.")
