"""All that a report needs of a store, read once."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from benchmark.data.dataset import COHORTS, REGIMES, SELECTORS
from benchmark.metrics import metrics_of
from benchmark.specs.check import CheckResult, Rows
from benchmark.specs.leading_metric import leading_metric
from benchmark.specs.records import Record
from benchmark.store import history, plans
from benchmark.store.cells import DamagedCell, Store
from benchmark.store.current import current, of_older_code
from benchmark.store.index import drop_index
from benchmark.store.leaderboard import ABLATIONS, Leaderboard, folder_of
from benchmark.store.own_scores import with_own_scores
from benchmark.store.pooling import with_pooled_scores
from benchmark.store.profiles import Profile, read_profile
from benchmark.store.rivals import with_rivals_apart
from benchmark.store.rows import read_rows
from benchmark.support.text import without_folders
from benchmark.support.versions import changes_since
from benchmark.tasks import TASKS


@dataclass(frozen=True)
class Contents:
    records: list[Record]  # those that still count, and those of a model's older code
    older_code: set[str] = field(default_factory=set)  # the keys of the latter
    requested: dict[str, str] = field(default_factory=dict)  # when a run last asked for each key
    revised: list[Record] = field(default_factory=list)  # left out, since their model has a later revision
    profiles: dict[str, Profile] = field(default_factory=dict)  # by the data's checksum
    commands: list[list[str]] = field(default_factory=list)  # the words of each run, the earliest first
    problems: list[str] = field(default_factory=list)
    leaderboard_version: str = ""  # set if some of the records are the leaderboard's
    rows: dict[str, Rows] = field(default_factory=dict)  # by the data's checksum; earlier releases stored none
    checks: list[CheckResult] = field(default_factory=list)
    objectives: dict[str, str] = field(default_factory=dict)  # the one that a run named when it last asked for each key

    @classmethod
    def read(cls, store: Store) -> Self:
        damage: list[DamagedCell] = []
        stored = list(store.records(damage.append))
        if damage:
            drop_index(store)
        requested, objectives = dict[str, str](), dict[str, str]()
        for plan in plans.read_all(store):
            keys = [entry.key for entry in plan.entries]
            requested |= dict.fromkeys(keys, plan.written)
            objectives |= dict.fromkeys(keys, plan.objective)
        older_code = of_older_code(stored, requested)
        # Apart, or older code with a higher revision would hide the newest.
        records = current(r for r in stored if r.id.key not in older_code)
        newest = {str(r.id.model): r.setup.revision for r in sorted(records, key=lambda r: r.setup.revision)}
        records += [r for r in stored if r.id.key in older_code]
        kept = {r.id.key for r in records}
        revised = [r for r in stored if r.id.key not in kept and r.setup.revision < newest.get(str(r.id.model), 0)]
        checksums = {r.id.dataset.fingerprint for r in records}
        profiles = {checksum: found for checksum in checksums if (found := read_profile(store, checksum))}
        sizes = {r.id.dataset.fingerprint: r.setup.dataset.rows for r in records}
        rows = {key: facts for key, size in sizes.items() if (facts := read_rows(store, key, size, damage.append))}
        checks = list(store.checks(damage.append))
        records = with_own_scores(store, with_pooled_scores(records), damage.append)
        problems = [without_folders(f"{each}; left out.") for each in damage]
        commands = history.read_all(store)
        contents = cls(records, older_code, requested, revised, profiles, commands, problems)
        return replace(contents, rows=rows, checks=checks, objectives=objectives)

    @classmethod
    def of_leaderboard(cls, only_the_papers: bool = False) -> Self:
        """`only_the_papers` keeps the paper's datasets and its ablations."""
        leaderboard, ablations = Leaderboard.read(), Leaderboard.read(folder_of(ABLATIONS)).records
        if only_the_papers:
            records = [r for r in leaderboard.records if r.id.regime in REGIMES]
            return cls(records + ablations, leaderboard_version=leaderboard.version)
        # The selectors' datasets and folds are the wide collection's, and they are ranked apart from its models.
        panels = [
            replace(r, id=replace(r.id, regime=SELECTORS)) for r in Leaderboard.read(folder_of(SELECTORS)).records
        ]
        records = [*with_rivals_apart(leaderboard.records), *Leaderboard.read(folder_of(COHORTS)).records, *panels]
        return cls(records + ablations, leaderboard_version=leaderboard.version)

    @cached_property
    def by_key(self) -> dict[str, Record]:
        return {record.id.key: record for record in self.records}

    @property
    def newest(self) -> list[Record]:
        """Without those of a model's older code."""
        return [record for record in self.records if record.id.key not in self.older_code]

    @staticmethod
    def asks_for_leaderboard(store: Store) -> bool:
        """Whether one of its runs did."""
        return any(
            word.replace("'", "") == "against=leaderboard" for words in history.read_all(store) for word in words
        )

    def leading_metric(self, records: Sequence[Record]) -> str:
        """For cells of one comparison: what they were tuned for, or what their latest run would have tuned for."""
        latest = max(records, key=lambda r: self.requested.get(r.id.key, ""))
        cell, budget, named = latest.id, latest.setup.budget, self.objectives.get(latest.id.key, "")
        has_auc = not any(math.isnan(r.scores.get("auc", 0)) for r in records)
        infos = {r.id.dataset.fingerprint: r.setup.dataset for r in records}
        sizes = {checksum: profile.class_counts for checksum, profile in self.profiles.items()}
        tables = [(info, sizes.get(checksum, [])) for checksum, info in infos.items()]
        by_default = leading_metric(cell.regime, cell.task, tables, has_auc)
        if not budget.trials:
            return named if named in latest.scores or named in metrics_of(cell.task) else by_default
        if not named and (budget.objective, by_default) == ("auc", "balanced_accuracy") and not has_auc:
            return by_default  # by the luck of the draw, a fold of groups held one class
        return budget.objective or TASKS[cell.task].main_metric

    def only(self, keys: Collection[str]) -> Self:
        return replace(self, records=[r for r in self.records if r.id.key in keys], revised=[])

    def with_leaderboard(self) -> Self:
        """Models on panels stand among the selectors, and those on cohorts among theirs."""
        are_panels = bool(self.records) and all(record.setup.recipe.panel for record in self.records)
        are_cohorts = bool(self.records) and all(record.id.regime == COHORTS for record in self.records)
        leaderboard = Leaderboard.read(folder_of(SELECTORS if are_panels else COHORTS if are_cohorts else ""))
        stored, problems = leaderboard.beside(self.newest)
        records, version = self.records + stored, leaderboard.version if stored else ""
        return replace(self, records=records, problems=self.problems + problems, leaderboard_version=version)

    def warnings(self) -> list[str]:
        versions = changes_since(r.outcome.versions for r in self.newest if r.shipped_scores is None)
        return [*self.problems, versions] if versions else self.problems
