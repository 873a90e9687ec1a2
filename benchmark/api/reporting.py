"""Writing a report, from any source of scores."""

import contextlib
import os
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from filelock import FileLock

from benchmark.config.overrides import quoted
from benchmark.config.report_jobs import ReportJob, report_job
from benchmark.report.assembly.from_file import from_file
from benchmark.report.assembly.from_paper import from_paper
from benchmark.report.assembly.from_store import from_store
from benchmark.report.document import Document
from benchmark.report.render import folder, terminal
from benchmark.report.sources.score_file import ScoreFile
from benchmark.store import plans
from benchmark.store.cells import Store
from benchmark.store.contents import Contents
from benchmark.store.index import Index
from benchmark.support.errors import UserError
from benchmark.support.naming import fingerprint


def report(words: list[str]) -> str:
    """Writes the report, and returns its text for a terminal."""
    job = report_job(words)
    return _written(document_for(job), job.results_dir / "report", job.options.in_full)


def report_after_run(store: Store, keys: Collection[str]) -> str:
    """Writes every table and the main figures, unless the last report is still the same.

    Its text has the comparisons that hold one of `keys`.
    """
    output = store.root / "report"
    # Runs that share a store take turns, so the last report holds every cell.
    with FileLock(store.root / "commands" / "report.lock"):
        index = Index(store)
        files = [
            path
            for each in ("checks/*/*/*", "profiles/*", "rows/*", "metrics/*.json")
            for path in store.root.glob(each)
        ]
        states = sorted((path.name, stat.st_size, stat.st_mtime_ns) for path, stat in _stats(files))
        installed = sorted(path.name for each in sys.path for path in Path(each).glob("*.dist-info"))
        against = Contents.asks_for_leaderboard(store)
        objectives = [plan.objective for plan in plans.read_all(store)]
        stamp = fingerprint([index.states, states, sorted(keys), objectives, str(store.root), installed, against])
        if (text := folder.recalled(output, stamp)) is None:
            words = [f"results_dir={quoted(_as_seen_from_here(store.root))}"]
            contents = stored_contents(store.root)
            if not contents.problems:
                index.add(contents.records)
            job = report_job(words)
            text = _written(from_store(contents, job.options, keys), output, all_figures=False)
            folder.remember(output, stamp, text)
    return text


def _as_seen_from_here(path: Path) -> str:
    """The page shows only the last part of an absolute path, and its commands should work where the run was started."""
    here = Path.cwd()
    is_below = path.is_relative_to(here) and here != here.parent  # from the root, it would name every folder
    return str(path.relative_to(here) if is_below else path)


def _stats(paths: list[Path]) -> Iterator[tuple[Path, os.stat_result]]:
    for path in paths:
        with contextlib.suppress(FileNotFoundError):  # another run's temporary file
            yield path, path.stat()


def stored_contents(root: Path, against_leaderboard: bool | None = None) -> Contents:
    """By default with the leaderboard's rows if a run in the store asked for them."""
    contents = Contents.read(Store(root))
    if not contents.records:
        damage = f" {contents.problems[0]}" if contents.problems else ""
        raise UserError(f"{root} holds no results. Check results_dir, or use dynatab-bench run.{damage}")
    if against_leaderboard is None:
        against_leaderboard = Contents.asks_for_leaderboard(Store(root))
    return contents.with_leaderboard() if against_leaderboard else contents


def document_for(job: ReportJob) -> Document:
    if job.source == "paper":
        return from_paper(job.options)
    if job.source == "leaderboard":
        return from_store(Contents.of_leaderboard(job.only_the_papers), job.options)
    if keys := job.score_file:
        if keys.path.resolve().parent == (job.results_dir / "report").resolve():
            raise UserError(f"the report would replace {keys.path}. Choose another results_dir.")
        file = ScoreFile(**vars(keys), metric=job.options.metric)
        return from_file(file, job.options)
    return from_store(stored_contents(job.results_dir, job.against_leaderboard), job.options)


def _written(document: Document, output: Path, all_figures: bool) -> str:
    folder.write(document, output, all_figures)
    return terminal.text(document, output)
