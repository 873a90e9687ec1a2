"""The folders that a job names. `status` needs no more of a config, so this imports no heavy library."""

from pathlib import Path

from benchmark.config.catalog import Catalog, Composed
from benchmark.config.overrides import single_job
from benchmark.support.errors import UserError


def absolute(path: object) -> Path:
    return Path(str(path)).expanduser().absolute()


def results_dir(job: Composed) -> Path:
    if not job.values["results_dir"]:
        raise UserError("results_dir must name a folder.")
    return absolute(job.values["results_dir"])


def status_folder(words: list[str]) -> Path:
    return results_dir(Catalog().compose("status", single_job(words)))
