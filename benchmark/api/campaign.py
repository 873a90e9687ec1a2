"""A request's cells: planned, forecast and run. `benchmark.run` and the command line both go through here."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from benchmark.config.planner import Plan
from benchmark.config.requests import Request
from benchmark.config.run_jobs import RunJobs
from benchmark.execution import runner
from benchmark.execution.engines import require_gpus
from benchmark.execution.forecast import forecast
from benchmark.execution.listener import Listener
from benchmark.specs.records import Status
from benchmark.store import history, plans
from benchmark.store.cells import Store
from benchmark.store.own_scores import write_own_scores
from benchmark.store.profiles import write_profiles
from benchmark.store.rows import write_rows
from benchmark.support.errors import writing
from benchmark.support.gpus import visible_gpus


class Campaign:
    """Making one finds every mistake in the request, and writes nothing to the store."""

    def __init__(self, request: Request, listener: Listener) -> None:
        self._request, self._listener = request, listener
        self._jobs = RunJobs(request, listener)
        self._first = self._jobs.plans[0]
        self.store = Store(self._first.results_dir)
        self.cells = [cell for plan in self._jobs.plans for cell in plan.cells]
        self.keys = {cell.id.key for cell in self.cells}
        self.against_leaderboard = self._first.against_leaderboard

    def forecast(self) -> Iterator[str]:
        checks = [check for plan in self._jobs.plans for check in plan.checks]
        return forecast(self.cells, self.store, self._first.options, checks)

    def run(self) -> None:
        for plan in self._jobs.plans:
            if not (self._jobs.run_elsewhere or plan.options.ray):
                needed = max([plan.cuda, *(cell.gpus for cell in plan.cells)])
                require_gpus(needed, len(visible_gpus()), "this machine")
        with writing(self.store.root), closing(self._jobs):
            (self.store.root / "commands").mkdir(parents=True, exist_ok=True)
            plans.write(self.store, self._words(), self._first.options.local_workers(), self.cells)
            for plan in self._jobs.plans:
                for checksum, rows in plan.rows.items():
                    write_rows(Store(plan.results_dir), checksum, rows)
            self._jobs.run(self._run_plan, lambda command: history.write(self.store, command.overrides, command.config))
            write_profiles(self.cells, self.store)
            for metric in self._request.metrics.values():
                write_own_scores(self.store, metric, filter(None, (self.store.read(cell.id) for cell in self.cells)))

    def _run_plan(self, plan: Plan) -> None:
        options = replace(plan.options, began=self._first.options.began)
        # A launched job gives its node back. The command that launched it waits for all of them.
        wait = not self._jobs.run_elsewhere
        runner.run(
            plan.cells, Store(plan.results_dir), options, self._listener, checks=plan.checks, wait_for_others=wait
        )

    def _words(self) -> list[str]:
        """What tells this request from others. A later one with the same words replaces its plan."""
        request = self._request
        words = ["-m", *request.words] if request.multirun else list(request.words)
        if self._first.objective and not any(word.lstrip("+").startswith("objective=") for word in words):
            words.append(f"objective={self._first.objective}")  # an experiment's, which leads its report too
        if request.tables:
            words.append(f"X={','.join(table.name for table in request.tables)}")
        if request.models:
            words.append(f"models=[{','.join(choice.name for choice in request.models)}]")
        return words

    def has_a_score(self) -> bool:
        return any((record := self.store.read(cell.id)) and record.outcome.status == Status.OK for cell in self.cells)
