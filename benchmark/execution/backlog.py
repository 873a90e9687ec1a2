"""Which of a plan's cells and checks the store lacks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Self

from benchmark.checks import KINDS
from benchmark.execution.estimates import Estimates
from benchmark.execution.supervisor import CheckJob
from benchmark.specs.cell import Cell
from benchmark.specs.check import Check
from benchmark.specs.options import Options
from benchmark.specs.records import RAN, Record, Status
from benchmark.specs.work import Work
from benchmark.store.cells import DamagedCell, Store
from benchmark.store.journal import stored_trials
from benchmark.support.errors import counted


@dataclass(frozen=True)
class Pending:
    cell: Cell
    work: Work
    stored_trials: int
    replaces: str | None  # the time stamp of the stored outcome that is to be run again

    def seconds(self, estimates: Estimates) -> float:
        return estimates.seconds(self.work, self.stored_trials)


@dataclass
class Backlog:
    pending: list[Pending] = field(default_factory=list)
    finished: list[Record] = field(default_factory=list)  # with a score or a failure
    blocked: list[tuple[Cell, Record | None]] = field(default_factory=list)  # with what the store says of them
    damage: list[DamagedCell] = field(default_factory=list)
    checks: list[CheckJob] = field(default_factory=list)
    unread: int = 0  # finished cells that were not opened

    @classmethod
    def of(
        cls,
        cells: list[Cell],
        store: Store,
        options: Options,
        flawless: Collection[str] = (),
        checks: Sequence[Check] = (),
    ) -> Self:
        """Cells with a key in `flawless` are not opened, unless their model has more to run on their dataset."""
        backlog = cls()
        unfinished = {(cell.id.dataset, cell.id.model) for cell in cells if cell.id.key not in flawless}
        for cell in {cell.id.key: cell for cell in cells}.values():
            if (cell.id.dataset, cell.id.model) not in unfinished:
                backlog.unread += 1
                continue
            try:
                record = store.read(cell.id)
            except DamagedCell as damage:
                backlog.damage.append(damage)
                record = None
            ran = record if record and record.outcome.status in RAN else None
            if ran and (cell.obstacle or not options.retries(ran.outcome)):
                backlog.finished.append(ran)
            elif cell.obstacle:
                backlog.blocked.append((cell, record))
            else:
                work = Work.of(cell.id.model, cell.setup)
                trials = stored_trials(store.study_path(cell.id, cell.study_key)) if work.trials else 0
                backlog.pending.append(Pending(cell, work, trials, ran.outcome.finished if ran else None))
        backlog.checks = lacking_checks(checks, store, options, {each.cell.id.key for each in backlog.pending})
        return backlog

    def estimates(self, store: Store) -> Estimates:
        return Estimates(store.outcomes({each.work.model for each in self.pending}))

    def counts(self, workers: int) -> str:
        workers = min(workers, len(self.pending))
        parts = [f"{len(self.pending):,} cells to run"]
        if workers:
            parts[0] += f" on {counted(workers, 'worker')}"
        failed = sum(record.outcome.status != Status.OK for record in self.finished)
        if scored := self.unread + len(self.finished) - failed:
            parts.append(f"{scored:,} already finished")
        if failed:
            parts.append(f"{failed:,} failed earlier (retry=failed runs them again)")
        return ", ".join(parts) + "."


def lacking_checks(
    checks: Sequence[Check], store: Store, options: Options, to_run: Collection[str] = ()
) -> list[CheckJob]:
    """`to_run` has the keys of the cells that may still get a score."""
    can_repeat: dict[str, bool] = dict.fromkeys(to_run, True)
    jobs = []
    for check in {check.id.key: check for check in checks}.values():
        stored, cell = store.read_check(check.id), check.cell
        if stored and not options.retries(stored.outcome):
            continue
        if KINDS[check.id.kind].repeats_the_run and cell.id.key not in can_repeat:
            can_repeat[cell.id.key] = _has_a_score(cell, store)
        if not KINDS[check.id.kind].repeats_the_run or can_repeat[cell.id.key]:
            jobs.append(CheckJob(cell, store, options, stored.outcome.finished if stored else None, check=check))
    return jobs


def _has_a_score(cell: Cell, store: Store) -> bool:
    try:
        record = store.read(cell.id)
    except DamagedCell:
        return False
    return record is not None and record.outcome.status == Status.OK
