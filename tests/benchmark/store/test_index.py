"""Commands skip the cells that the index vouches for, and only while their files are as they were."""

import subprocess
import sys

import pytest

from benchmark.execution import runner
from benchmark.specs.options import Options
from benchmark.specs.records import Outcome, Record, Status
from benchmark.store import cells as store_module
from benchmark.store import index
from benchmark.store.cells import Store
from benchmark.store.contents import Contents
from benchmark.store.index import Index

WORDS = "dataset=sklearn/iris", "suite.models=[ridge,dummy]", "protocol=cv5", "budget=default"


@pytest.fixture
def store(bench):
    """With ten cells, all in its index."""
    for _ in range(2):
        runner.run(bench.cells(*WORDS), Store(bench.results), Options())
    assert len(Index(Store(bench.results)).flawless) == 10
    return Store(bench.results)


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[80] ^= 255
    path.write_bytes(content)


def test_finished_cells_are_not_opened_again(bench, monkeypatch):
    bench.run(*WORDS)
    opened, read = [], store_module._read
    monkeypatch.setattr(store_module, "_read", lambda path, *more: opened.append(path) or read(path, *more))
    assert bench.call("status", f"results_dir={bench.results}") == 0 and "10 done" in bench.out
    assert bench.call("plan", *bench.words(*WORDS)) == 0 and "0 cells to run, 10 already finished." in bench.out
    assert not opened
    assert bench.attempt(*WORDS) == 0 and "0 cells to run, 10 already finished." in bench.out
    assert len(opened) == 1  # to see that the run has a score


@pytest.mark.parametrize("suffix", [".json", ".npz"])
@pytest.mark.parametrize("harm", [flip_a_byte, lambda path: path.unlink()])
def test_a_changed_cell_runs_again(bench, store, suffix, harm):
    cells = bench.cells(*WORDS)
    harm(store.cell_path(cells[0].id).with_suffix(suffix))
    assert Index(store).flawless == {cell.id.key for cell in cells[1:]}
    runner.run(cells, store, Options())
    assert len(bench.records()) == 10


def test_damage_that_leaves_the_times_alone_is_mended_once_a_report_has_met_it(bench, store, monkeypatch):
    cells, states = bench.cells(*WORDS), Index(store).states
    monkeypatch.setattr(index, "_states", lambda _: states)
    flip_a_byte(store.cell_path(cells[0].id).with_suffix(".npz"))
    assert len(Contents.read(store).problems) == 1
    runner.run(cells, store, Options())
    assert not Contents.read(store).problems


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 1, "cells": 3}', b'{"format": 99, "cells": {}}'])
def test_an_index_that_cannot_be_used_is_written_again(bench, store, content):
    (store.root / "index.json").write_bytes(content)
    assert not Index(store).flawless
    runner.run(bench.cells(*WORDS), store, Options())
    assert len(Index(store).flawless) == 10


def test_a_leaderboards_row_does_not_vouch_for_a_failed_cell_with_its_key(bench):
    cell, store = bench.cells(*WORDS)[0], Store(bench.results)
    store.write(Record(cell.id, cell.setup, Outcome(Status.TIMEOUT)))
    Index(store).add([Record(cell.id, cell.setup, Outcome(Status.OK), shipped_scores={"accuracy": 1.0})])
    assert not Index(store).flawless


def test_status_imports_no_heavy_library(store):
    program = (
        "import sys; from benchmark.cli import main; assert not main(sys.argv[1:]); "
        "sys.exit(' '.join({'sklearn', 'scipy', 'pandas', 'matplotlib', 'torch'} & sys.modules.keys()) or None)"
    )
    done = subprocess.run([sys.executable, "-c", program, "status", f"results_dir={store.root}"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
