"""Running a plan: skip what the store holds, record what cannot run, and hand the rest to an engine's slots."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing

from benchmark.checks import KINDS
from benchmark.execution import engines, ray_engine
from benchmark.execution.backlog import Backlog, Pending, lacking_checks
from benchmark.execution.engines import Engine
from benchmark.execution.estimates import Estimates
from benchmark.execution.listener import Listener
from benchmark.execution.memory import workers_for
from benchmark.execution.permutation_cost import permutations_cost
from benchmark.execution.supervisor import CheckJob, Ended, Job
from benchmark.specs.cell import Cell
from benchmark.specs.check import Check, CheckResult
from benchmark.specs.options import Options
from benchmark.specs.records import Record
from benchmark.store.cells import Store
from benchmark.store.index import Index

OPENING_SECONDS = 10.0
RECLAIM_SECONDS = 0.25
LONG_SECONDS = 1800  # permutations that take longer get a warning, which a Python program shows too


def run(
    cells: list[Cell],
    store: Store,
    options: Options,
    listener: Listener | None = None,
    *,
    checks: Sequence[Check] = (),
    wait_for_others: bool = True,
) -> None:
    """Without `wait_for_others`, it returns once other runs hold all the cells that are left."""
    listener, index = listener or Listener(), Index(store)
    backlog = Backlog.of(cells, store, options, index.flawless, checks)
    index.add(backlog.finished)
    _record_obstacles(backlog, store, listener)
    if not (backlog.pending or backlog.checks):
        listener.say(backlog.counts(0))
        return
    gpus = max([each.cell.gpus for each in backlog.pending] + [job.cell.gpus for job in backlog.checks])
    to_run = [
        *(each.cell for each in backlog.pending),
        *(job.cell for job in backlog.checks if KINDS[job.check.id.kind].repeats_the_run),
    ]
    with (
        ray_engine.cluster(options, gpus)
        if options.ray
        else engines.local(workers_for(to_run, options), gpus) as engine
    ):
        listener.say(backlog.counts(engine.slots))
        if backlog.pending:
            if cost := permutations_cost(backlog.checks, store, engine.slots):
                listener.say(cost.text)
            _run_cells(backlog, store, options, engine, listener, wait_for_others)
        if jobs := lacking_checks(checks, store, options):  # now that the cells' outcomes are known
            _run_checks(jobs, store, engine, listener, wait_for_others)


def _run_cells(
    backlog: Backlog, store: Store, options: Options, engine: Engine, listener: Listener, wait_for_others: bool
) -> None:
    estimates = backlog.estimates(store)
    order = in_order(backlog.pending, estimates, engine.slots)
    jobs = [Job(each.cell, store, options, each.replaces) for each in order]
    listener.cells_begin(backlog, estimates, engine.slots)
    try:
        with closing(_run(jobs, engine, wait_for_others)) as ends:
            for ended in ends:
                for note in ended.notes:
                    listener.say(note)
                assert isinstance(ended.record, Record)
                listener.cell_ended(ended.record)
    finally:
        listener.cells_end()


def _run_checks(jobs: list[CheckJob], store: Store, engine: Engine, listener: Listener, wait_for_others: bool) -> None:
    cost = permutations_cost(jobs, store, engine.slots)
    if cost and cost.seconds > LONG_SECONDS:
        listener.warn(f"{cost.text} You can stop it at any time, and the same command goes on from there.")
    listener.checks_begin(sum(job.rounds for job in jobs), cost.text if cost and cost.seconds <= LONG_SECONDS else "")
    try:
        with closing(_run(jobs, engine, wait_for_others)) as ends:
            for ended in ends:
                assert isinstance(ended.record, CheckResult)
                listener.check_ended(ended.record.id.rounds)
    finally:
        listener.cells_end()


def _record_obstacles(backlog: Backlog, store: Store, listener: Listener) -> None:
    lines = [f"{damage}, so it runs again." for damage in backlog.damage]
    for cell, stored in backlog.blocked:
        assert cell.obstacle
        if not stored or stored.outcome != cell.obstacle:
            store.write(Record(cell.id, cell.setup, cell.obstacle))
        lines.append(f"{cell.obstacle.status}: {cell.obstacle.reason}")
    for line in dict.fromkeys(lines):
        listener.say(line)


def in_order(pending: list[Pending], estimates: Estimates, slots: int) -> list[Pending]:
    """The longest first, so that no slot ends alone. A few seconds of the shortest open the run, for early scores."""
    ascending = sorted(pending, key=lambda each: estimates.seconds(each.work))
    totals = itertools.accumulate(each.seconds(estimates) for each in ascending)
    opening = sum(total <= OPENING_SECONDS * slots for total in totals)
    return ascending[:opening] + sorted(ascending[opening:], key=lambda each: -each.seconds(estimates))


def _run(jobs: Sequence[Job], engine: Engine, wait_for_others: bool) -> Generator[Ended, None, None]:
    waiting, claimed_elsewhere = deque(jobs), list[Job]()
    running: dict[Future[Ended | None], tuple[Job, int]] = {}
    free, stop = list(reversed(range(engine.slots))), threading.Event()
    reclaimed, progressed = time.monotonic(), False
    with ThreadPoolExecutor(engine.slots) as threads:
        try:
            while waiting or running or claimed_elsewhere:
                if not waiting and time.monotonic() - reclaimed >= RECLAIM_SECONDS:
                    if not (running or progressed or wait_for_others):
                        return
                    waiting, claimed_elsewhere = deque(claimed_elsewhere), []
                    reclaimed, progressed = time.monotonic(), False
                while waiting and free:
                    job, slot = waiting.popleft(), free.pop()
                    running[threads.submit(engine.run, job, slot, stop)] = job, slot
                if not running:
                    time.sleep(RECLAIM_SECONDS)
                for future in wait(running, RECLAIM_SECONDS, FIRST_COMPLETED).done:
                    job, slot = running.pop(future)
                    free.append(slot)
                    if ended := future.result():
                        progressed = True
                        yield ended
                    else:
                        claimed_elsewhere.append(job)
        finally:
            stop.set()
