"""The status command's text: how far a store's runs have come. It writes nothing and starts nothing."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator

from benchmark.execution.claims import is_claimed
from benchmark.execution.estimates import Estimates, duration, wall_seconds
from benchmark.specs.records import FAILURES, Record, Status
from benchmark.store import plans as stored_plans
from benchmark.store.cells import Store
from benchmark.store.index import Index
from benchmark.store.journal import stored_trials
from benchmark.store.plans import Entry, Manifest
from benchmark.support.errors import UserError, counted

MOST_LISTED = 20
LEFT = "waiting", "running"


def status(store: Store) -> Iterator[str]:
    damage: list[Exception] = []
    flawless = Index(store).flawless
    records = {record.id.key: record for record in store.records(damage.append, except_keys=flawless)}
    flawless |= {key for key, record in records.items() if record.outcome.flawless}
    plans = stored_plans.read_all(store)
    if not (flawless or records or plans or damage):
        raise UserError(f"{store.root} holds no run. Check results_dir, or use dynatab-bench run.")
    entries = {entry.key: entry for plan in plans for entry in plan.entries}
    # A cell with a failure may be running again. Of cells that share a claim, one runs.
    open_ = [entry for key, entry in entries.items() if key not in flawless]
    claims = {entry.claim: entry for entry in reversed(open_)}
    running = {entry.key: entry for claim, entry in claims.items() if is_claimed(store.root / claim)}
    states = dict.fromkeys(entries, "waiting") | {key: _state(record) for key, record in records.items()}
    states |= dict.fromkeys(flawless, "done") | dict.fromkeys(running, "running")

    yield f"{store.root}: {_counts(list(states.values()))}."
    estimates = Estimates(store.outcomes(entry.work.model for entry in open_ if states[entry.key] in LEFT))
    for plan in plans:
        left = [entry for entry in plan.entries if states[entry.key] in LEFT]
        if left:
            yield f"\nrun {shlex.join(plan.words)}"
            busy = sum(entry.key in running for entry in left)
            counts = _counts([states[entry.key] for entry in plan.entries])
            yield f"  {counts}. {_time_left(store, plan, left, busy, estimates)}"
    yield from _listed("Running", [entry.title + _trial(store, entry) for entry in running.values()])
    yield from _listed("Failed", _failures(store, [records[key] for key in records if states[key] == "failed"]))
    yield from _listed("Damaged, to be run again", [str(each) for each in damage])
    if flawed := sum(bool(record.outcome.failed_trials) for record in records.values()):
        yield f"\n{flawed:,} of the done cells had failed trials. retry=failed runs those trials again."


def _state(record: Record) -> str:
    status = record.outcome.status
    return "done" if status == Status.OK else "failed" if status in FAILURES else str(status)


def _counts(states: list[str]) -> str:
    counts = dict.fromkeys(["done", "running", "failed", "waiting"], 0) | Counter(states)
    return ", ".join(f"{count:,} {state}" for state, count in counts.items())


def _time_left(store: Store, plan: Manifest, left: list[Entry], busy: int, estimates: Estimates) -> str:
    workers = busy or plan.workers
    seconds = [estimates.seconds(entry.work, stored_trials(store.root / entry.study)) for entry in left]
    text = f"About {duration(wall_seconds(seconds, workers))} left on {counted(workers, 'worker')}"
    return text + ("." if busy else ", but nothing is running it.")


def _trial(store: Store, entry: Entry) -> str:
    done = min(stored_trials(store.root / entry.study), entry.work.trials)
    return f": {done} of {entry.work.trials} trials" if entry.work.trials else ""


def _failures(store: Store, records: list[Record]) -> list[str]:
    alike = defaultdict(list)
    for record in records:
        alike[f"{record.id.dataset}  {record.id.model}  {record.outcome.status}"].append(record)
    lines = []
    for title, group in alike.items():
        log = store.log_path(group[0].id)
        line = f"{title} in {counted(len(group), 'cell')}: {group[0].outcome.reason}"
        lines.append(f"{line} (log: {log})" if log.exists() else line)
    return lines


def _listed(title: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield f"\n{title}:"
        yield from (f"  {line}" for line in lines[:MOST_LISTED])
        if len(lines) > MOST_LISTED:
            yield f"  and {len(lines) - MOST_LISTED:,} more"
