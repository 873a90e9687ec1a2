"""The jobs of run and plan: one, or one for each combination of a multirun."""

from collections.abc import Callable
from dataclasses import dataclass

import yaml

from benchmark.config.catalog import Catalog
from benchmark.config.launch import has_launcher, launch
from benchmark.config.overrides import as_typed, jobs, quoted
from benchmark.config.planner import Plan, Planner
from benchmark.config.requests import Request
from benchmark.support.messages import Messages


@dataclass(frozen=True)
class Command:
    """What a store keeps of a command."""

    overrides: list[str]
    config: str  # as YAML


class RunJobs:
    """Every job is planned first, which stops a mistake in the last before the first has trained."""

    def __init__(self, request: Request, messages: Messages) -> None:
        self._catalog, self._multirun = Catalog(request.config_dir, messages), request.multirun
        self._overrides = [
            as_typed(word, request.multirun)
            for word in _with_leaderboards_settings(request.words, bool(request.models))
        ]
        self.run_elsewhere = has_launcher(self._overrides, request.multirun)
        self._planner = Planner(self._catalog, messages, request)
        self._jobs = [self._catalog.compose("run", job) for job in jobs(self._overrides, request.multirun)]
        self.plans = [self._planner.plan(job) for job in self._jobs]

    def close(self) -> None:
        self._planner.datasets.delete_copies()

    def run(self, run_plan: Callable[[Plan], None], keep: Callable[[Command], None]) -> None:
        """Hydra launches a multirun, or a run with settings for Hydra, and then keeps the command itself."""
        root = self.plans[0].results_dir
        # Hydra would not expand a "~" in results_dir.
        overrides = [*self._catalog.search_path, *self._overrides, f"results_dir={quoted(str(root))}"]
        if self._multirun or any(word.lstrip("+~").startswith("hydra") for word in self._overrides):
            launch(lambda job: run_plan(self._planner.plan(job)), overrides, self._multirun, self._catalog.folders)
        else:
            keep(Command(overrides, yaml.safe_dump(self._jobs[0].values, allow_unicode=True, sort_keys=False)))
            run_plan(self.plans[0])


def _with_leaderboards_settings(words: list[str], names_models: bool) -> list[str]:
    keys = {word.partition("=")[0] for word in words if not word.endswith("=null")}
    if "against" not in keys or "experiment" in keys:
        return words
    defaults = {"budget": "default"}
    if "panel" in keys:  # among the selectors
        defaults |= {"protocol": "nested_5x5"}
        defaults |= {} if names_models or any(key.startswith("suite") for key in keys) else {"model": "ridge_rank"}
    return [*(f"{key}={value}" for key, value in defaults.items() if key not in keys), *words]
