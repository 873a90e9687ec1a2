"""A job's datasets, each loaded once to check it and to take its checksum."""

import json
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from benchmark.config.catalog import Catalog, Composed, Values, flattened
from benchmark.config.paths import absolute
from benchmark.config.sources import Candidate, candidates, data_locations, load_first, name_list
from benchmark.data.dataset import COHORTS, REGIMES, WIDE, Dataset, Source
from benchmark.data.locations import DataLocations
from benchmark.data.shared import SharedTable
from benchmark.data.user.table_file import uncompressed
from benchmark.data.user.user_file import UserFile
from benchmark.evaluation.in_blocks import has_plain_columns
from benchmark.evaluation.preprocessing import encoded_columns
from benchmark.evaluation.transforms import require_transformable
from benchmark.specs.check import Rows
from benchmark.specs.records import Outcome, Status, Variant
from benchmark.specs.setup import PYTHON_TABLE, USER_FILE, DatasetInfo
from benchmark.specs.thin_folds import has_thin_folds
from benchmark.splits import Design
from benchmark.support.errors import Unavailable, UserError, listed, require_one_of
from benchmark.support.messages import Messages
from benchmark.tasks import CLASSIFICATION, TASKS

BUNDLED = "sklearn"  # ranked among themselves, so that they never enter one of the paper's regimes
SHARED_VALUES = 10**6
USUAL_FOLDS = 5
MIN_GROUPS = 3  # one to test on, and two to tune with
BUILT_IN = *REGIMES, BUNDLED, WIDE, COHORTS  # the folders of conf/dataset


@dataclass(frozen=True)
class PlannedDataset:
    id: Variant
    regime: str
    task: str
    source: Source
    locations: DataLocations
    info: DatasetInfo
    encoded_columns: int = 0
    classes: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    obstacle: Outcome | None = None
    rows: Rows | None = None
    design: Design | None = None
    has_plain_columns: bool = False

    @property
    def has_thin_folds(self) -> bool:
        """A public dataset keeps each fold's own score, as the paper does."""
        return self.info.is_own and self.design is not None and has_thin_folds(self.design)


class Datasets:
    def __init__(
        self, catalog: Catalog, messages: Messages, tables: Sequence[SharedTable] = (), collection: str | None = None
    ) -> None:
        self._catalog, self._messages, self._tables, self._collection = catalog, messages, tables, collection
        self._planned: dict[str, PlannedDataset] = {}
        self._copies = ExitStack()
        weakref.finalize(self, self._copies.close)

    def delete_copies(self) -> None:
        """Those of users' large files. Left alone they go with this object, which can be long after its last use."""
        self._copies.close()

    def of(self, job: Composed) -> list[PlannedDataset]:
        folder, task, name = chosen_folder(job), job.values["task"], job.choices["dataset"]
        wanted = name_list("datasets", job.values["datasets"])
        if (name or self._tables) and wanted:
            raise UserError("datasets picks among the sets of a regime or a collection, so leave it out here.")
        if self._tables:
            if name or folder == WIDE or job.values["collection"]:
                raise UserError("give either X and y, or dataset or collection.")
            return [self._python_table(job, table) for table in self._tables]
        if name:
            return [self._plan(job, name, job.values["dataset"])]
        if "dataset" in job.values:
            raise UserError("overrides under dataset need one dataset. Add dataset=NAME, or dataset=file.")
        folder = folder or BUNDLED
        if job.values["collection"]:
            folders = {name.rpartition("/")[0] for name in self._catalog.names("dataset")} - {"", BUNDLED, *REGIMES}
            require_one_of("collection", folder, sorted(folders))
        names = [name for name in self._catalog.names("dataset") if name.startswith(f"{folder}/")]
        if wanted:
            short = [name.removeprefix(f"{folder}/") for name in wanted]
            for each in short:
                require_one_of(f"dataset of {folder}", each, [name.removeprefix(f"{folder}/") for name in names])
            names = [f"{folder}/{each}" for each in dict.fromkeys(short)]
        elif task is None and folder in BUILT_IN:
            task = CLASSIFICATION
        files = {name: self._catalog.file("dataset", name) for name in names}
        usual = CLASSIFICATION if folder in BUILT_IN else task
        files = {name: file | {"task": file.get("task") or usual} for name, file in files.items()}
        chosen = {name: file for name, file in files.items() if task in (None, file["task"])}
        if not chosen:
            raise UserError(f"regime {folder} has no {task} datasets. dynatab-bench data lists those there are.")
        return [self._plan(job, name, file) for name, file in chosen.items()]

    def _python_table(self, job: Composed, table: SharedTable) -> PlannedDataset:
        if table.name not in self._planned:
            found = [Candidate(table, {"_target_": PYTHON_TABLE, "task": job.values["task"]}, (), corrected=False)]
            self._planned[table.name] = self._inspected(
                job, Variant(table.name, "", ""), chosen_folder(job) or self._collection, found
            )
        return self._planned[table.name]

    def _plan(self, job: Composed, name: str, config: Values) -> PlannedDataset:
        regime, task = chosen_folder(job), job.values["task"]
        folder, _, short_name = name.rpartition("/")
        for what, asked, own in ("regime", regime, folder), ("task", task, config.get("task")):
            if asked and own and asked != own:
                raise UserError(f"{name} has the {what} {own}, not {asked}. Leave out {what}=.")
        changes = [] if name == "file" or not job.choices["dataset"] else self._changes(name, config)
        config = config | {"task": config.get("task") or task}
        if config["task"] is not None:
            require_one_of("dataset.task", config["task"], TASKS)
        if "path" in config:
            config = {"_target_": USER_FILE} | _with_absolute_paths(config)
            short_name = uncompressed(Path(config["path"] or "blocks")).stem if name == "file" else short_name
        settings = [name, config, regime, job.values["setup"], _folds(job), asdict(data_locations(job.values))]
        if (memo := json.dumps(settings, default=str)) not in self._planned:
            found = candidates(name, config, job.values["setup"])
            label = Variant(short_name, ", ".join(["corrected", *changes] if found[0].corrected else changes), "")
            self._planned[memo] = self._inspected(job, label, folder or regime, found)
        return self._planned[memo]

    def _inspected(self, job: Composed, label: Variant, regime: str | None, found: list[Candidate]) -> PlannedDataset:
        locations, folds = data_locations(job.values), _folds(job)
        try:
            chosen, dataset = load_first(found, locations)
        except Unavailable as error:
            own, obstacle = found[0], Outcome(Status.UNAVAILABLE, f"{label.name} is not here: {error}")
            task, info = own.config["task"], DatasetInfo(own.config)
            return PlannedDataset(label, regime or "mixed", task, own.source, locations, info, obstacle=obstacle)
        groups = None if dataset.groups is None else len(np.unique(dataset.groups))
        if groups and groups < MIN_GROUPS:
            raise UserError(f"{label} has {groups} groups, and needs {MIN_GROUPS}. Check dataset.group.")
        require_transformable(dataset)
        rows, columns = dataset.X.shape
        joins_regime = bool(dataset.target) and regime in BUILT_IN
        regime = regime or dataset.regime()
        if dataset.target:
            for line in _description(label, dataset, regime):
                self._messages.say(line)
        cautions = (*chosen.notes, *dataset.cautions, *_thin_folds(dataset, groups or folds, folds))
        for caution in cautions:
            self._messages.warn(f"{label}: {caution}")
        return PlannedDataset(
            Variant(label.name, label.overrides, dataset.checksum()),
            regime,
            dataset.task,
            self._shared(label.name, dataset, chosen.source),
            locations,
            DatasetInfo(chosen.config, rows, columns, len(dataset.classes), groups, joins_regime),
            encoded_columns(dataset),
            dataset.classes,
            cautions,
            rows=_rows(dataset),
            design=Design.of(dataset),
            has_plain_columns=has_plain_columns(dataset),
        )

    def _shared(self, name: str, dataset: Dataset, source: Source) -> Source:
        """A user's large file is read once."""
        if not isinstance(source, UserFile) or dataset.X.size < SHARED_VALUES:
            return source
        folder = Path(tempfile.mkdtemp(prefix="dynatab-bench-"))
        self._copies.callback(shutil.rmtree, folder, ignore_errors=True)
        return SharedTable.write(name, dataset, folder, source)

    def _changes(self, name: str, config: Values) -> list[str]:
        """So that 500 rows of a dataset never pass for the whole of it."""
        before = flattened(self._catalog.file("dataset", name))
        return [f"{key}={value}" for key, value in flattened(config).items() if before.get(key) != value]


def _rows(dataset: Dataset) -> Rows:
    groups: list[int] = [] if dataset.groups is None else dataset.groups.tolist()
    batches: list[int] = [] if dataset.batches is None else dataset.batches.tolist()
    covariates = [dataset.column_name(column) for column in dataset.covariates]
    return Rows(
        dataset.ids,
        groups,
        batches,
        dataset.batch_names,
        covariates,
        dataset.transform,
        blocks=[each.name for each in dataset.blocks],
    )


def _with_absolute_paths(config: Values) -> Values:
    blocks = config.get("blocks") or {}
    for name, block in blocks.items():
        if not isinstance(block, dict) or not block.get("path"):
            raise UserError(f"the block {name} needs dataset.blocks.{name}.path=FILE.")
    if blocks:
        config = config | {
            "blocks": {name: each | {"path": str(absolute(each["path"]))} for name, each in blocks.items()}
        }
    elif not config["path"]:
        raise UserError("dataset=file needs dataset.path=FILE.")
    else:
        config = config | {"path": str(absolute(config["path"]))}
    labels = config.get("labels", {})
    if not isinstance(labels, dict):
        raise UserError("the file of labels is set with dataset.labels.path=FILE.")
    return config | {"labels": labels | {"path": str(absolute(labels["path"]))}} if labels.get("path") else config


def chosen_folder(job: Composed) -> str | None:
    """The regime or the collection. Either is a folder of conf/dataset, whose sets are ranked together."""
    regime, collection, task = (job.values[key] for key in ("regime", "collection", "task"))
    if task is not None:
        require_one_of("task", task, TASKS)
    if regime is not None:
        require_one_of("regime", regime, BUILT_IN)
    if regime and collection:
        raise UserError("give either regime or collection.")
    return regime or collection


def _folds(job: Composed) -> int:
    folds = job.values.get("protocol", {}).get("folds")
    return folds if isinstance(folds, int) else USUAL_FOLDS


def _description(label: Variant, dataset: Dataset, regime: str) -> list[str]:
    """What was inferred from a user's table."""
    rows, columns = dataset.X.shape
    target = f'{dataset.task} of "{dataset.target}"'
    if dataset.classes:
        counts = (f"{name} ({n})" for name, n in zip(dataset.classes, np.bincount(dataset.y), strict=True))
        target = f'classification of "{dataset.target}": {listed(counts, most=8, quote="")}'
    texts = [dataset.columns[j] for j in dataset.categorical]
    types = f"Categories: {listed(texts, most=12)}. Other columns are numbers." if texts else "All columns are numbers."
    first = f"{label}: {rows} rows × {columns} columns, regime {regime}, {target}."
    return [first, *(f"  {note}" for note in (types, *dataset.notes))]


def _thin_folds(dataset: Dataset, groups: int, folds: int) -> list[str]:
    found = [f"it has {groups} groups, so {groups} test folds in place of {folds}."] if groups < folds else []
    counts = zip(dataset.classes, np.bincount(dataset.y), strict=True) if dataset.classes else ()
    if rare := [f'"{name}" ({n})' for name, n in counts if n < folds]:
        column = f'"{dataset.target}": ' if dataset.target else ""
        found.append(
            f"{column}some test folds will lack these classes, which have fewer rows than the {folds} folds: "
            f"{listed(rare, quote='')}."
        )
    return found
