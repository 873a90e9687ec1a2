"""A dataset's config as the sources that it can come from: its own files first, then any stand-in."""

from dataclasses import dataclass, fields

from hydra.utils import get_class

from benchmark.config.catalog import Values
from benchmark.config.paths import absolute
from benchmark.data.dataset import Dataset, Source
from benchmark.data.locations import DataLocations, default_cache
from benchmark.data.public.published import Published
from benchmark.support.errors import Unavailable, UserError, describe, require_one_of

SETUPS = "published", "corrected"


@dataclass(frozen=True)
class Candidate:
    source: Source
    config: Values
    notes: tuple[str, ...]  # what every table must say about results from it
    corrected: bool
    stand_in: bool = False

    def has_copies(self, locations: DataLocations) -> bool:
        return isinstance(self.source, Published) and all(each.copies(locations) for each in self.source.remotes)


def candidates(name: str, file: Values, setup: str) -> list[Candidate]:
    require_one_of("setup", setup, SETUPS)
    config = dict(file)
    correction, stand_in = config.pop("corrected", None), config.pop("stand_in", None)
    corrected = setup == "corrected" and bool(correction)
    config |= correction if corrected else {}
    notes = _note(config)
    found = [Candidate(_source(name, config), config, notes, corrected)]
    if stand_in:
        config = config | stand_in
        notes += _note(config)
        found.append(Candidate(_source(name, config), config, notes, corrected, stand_in=True))
    return found


def load_first(found: list[Candidate], locations: DataLocations) -> tuple[Candidate, Dataset]:
    own, *stand_ins = found
    try:
        return own, own.source.load(locations)
    except Unavailable:
        for stand_in in stand_ins:
            if stand_in.has_copies(locations):
                return stand_in, stand_in.source.load(locations)
        raise


def data_locations(values: Values) -> DataLocations:
    mirror, cache = (absolute(values[key]) if values[key] else None for key in ("data_mirror", "data_cache"))
    if mirror and not mirror.is_dir():
        raise UserError(f"data_mirror {mirror} is not a folder.")
    if not isinstance(values["download"], bool):
        raise UserError(f"download must be true or false, not {values['download']!r}.")
    return DataLocations(mirror, cache or default_cache(), values["download"])


def name_list(key: str, value: object) -> list[str]:
    if not isinstance(value, list | None):
        raise UserError(f"{key} must be a list of names, such as [a,b], not {value!r}.")
    return [str(name) for name in value or ()]


def _note(config: Values) -> tuple[str, ...]:
    note = config.pop("note", None)
    return (note,) if note else ()


def _source(name: str, config: Values) -> Source:
    # Hydra's instantiate would expand ${...} in a path or a column name a second time.
    arguments = {key: value for key, value in config.items() if key != "_target_"}
    try:
        kind = get_class(config["_target_"])
        for key in arguments:
            require_one_of("dataset key", key, [field.name for field in fields(kind)])
        return kind(**arguments)
    except (KeyError, ImportError, TypeError, ValueError) as error:
        raise UserError(f"dataset {name} needs a _target_ and its arguments ({describe(error)}).") from None
