"""Run models' rows of the leaderboard, and write them to results/leaderboard. It goes on where it stopped.

python -m scripts.release.leaderboard lasso dynatab_plus      these models, in every table that they belong to
python -m scripts.release.leaderboard --table wide            the rows that one table lacks, or has in an older form
python -m scripts.release.leaderboard mlp --dataset colon     one dataset's rows, without waiting for the others
python -m scripts.release.leaderboard --export                run nothing, and write the rows that are complete
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from benchmark.api.campaign import Campaign
from benchmark.cli.terminal import Terminal
from benchmark.config.catalog import Catalog
from benchmark.config.overrides import quoted
from benchmark.config.requests import Request
from benchmark.execution.listener import Listener
from benchmark.specs.cell import Cell
from benchmark.specs.records import RAN, Record, Status
from benchmark.store.cells import Store
from benchmark.store.leaderboard import Leaderboard, folder_of
from scripts.release.leaderboard_tables import ON_REQUEST, Run, tables


def lacking(cells: list[Cell], shipped: Leaderboard) -> list[Cell]:
    """Those that could run here."""
    keys = {record.id.key for record in shipped.records}
    return [cell for cell in cells if not cell.obstacle and cell.id.key not in keys]


def parts_with(run: Run, cells: list[Cell]) -> list[Run]:
    """The parts of a run that hold these cells. The models of a part need the same datasets."""
    datasets_of, models_of = defaultdict(set), defaultdict(list)
    for cell in cells:
        datasets_of[cell.id.model.name].add(cell.id.dataset.name)
    for model, datasets in sorted(datasets_of.items()):
        models_of[tuple(sorted(datasets))].append(model)
    return [replace(run, models=models, datasets=datasets) for datasets, models in models_of.items()]


def complete(cells: list[Cell], store: Store) -> Iterator[Record]:
    """The cells of each model that has finished all it can run here. A dataset or a model that is absent has none."""
    by_model: dict[object, list[Cell]] = defaultdict(list)
    for cell in cells:
        if not (cell.obstacle and cell.obstacle.status == Status.UNAVAILABLE):
            by_model[cell.id.model].append(cell)
    for planned in by_model.values():
        stored = [(cell, record) for cell in planned if (record := store.read(cell.id))]
        finished = all(cell.obstacle or record.outcome.status in RAN for cell, record in stored)
        if len(stored) == len(planned) and finished and any(record.scores for _, record in stored):
            # With today's setup, whose description of the dataset may be newer than the cell.
            yield from (Record(cell.id, cell.setup, r.outcome, r.predictions) for cell, r in stored)


def bring_up_to_date(run: Run, named: list[str], datasets: list[str], shared: list[str], export_only: bool) -> None:
    """Runs the `named` models, or with none named, what the leaderboard lacks. No `datasets` means all of the run's."""

    def campaign_of(part: Run) -> Campaign:
        return Campaign(Request([*part.all_words, *shared]), Listener() if export_only else Terminal())

    folder = folder_of(run.folder)
    run = replace(run, models=[model for model in run.models if (model in named if named else model != ON_REQUEST)])
    if not run.models:
        return
    cells = [cell for cell in campaign_of(run).cells if not datasets or cell.id.dataset.name in datasets]
    for part in parts_with(run, cells if named else lacking(cells, Leaderboard.read(folder))):
        campaign = campaign_of(part)
        if not export_only:
            campaign.run()
        if finished := list(complete(campaign.cells, campaign.store)):
            # Read again, since another run of this script may have written in the meantime.
            Leaderboard.read(folder).with_cells(finished).write(date.today().isoformat(), folder)
        written = ", ".join(sorted({record.id.model.name for record in finished})) or "no model"
        print(f"{' '.join(run.words)}: wrote {len(finished):,} cells of {written}.")


def main(argv: list[str] | None = None) -> None:
    catalog = Catalog()
    runs = tables(catalog)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models", nargs="*")
    parser.add_argument("--table", choices=runs, action="append", help="default: all of them")
    parser.add_argument("--dataset", action="append", default=[], metavar="NAME", help="default: all of each table's")
    parser.add_argument("--export", action="store_true", help="run nothing")
    parser.add_argument("--store", type=Path, default=Path("results/leaderboard_runs"))
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a key of run, such as workers")
    args = parser.parse_args(argv)
    if unknown := set(args.models) - set(catalog.names("model")):
        parser.error(f"conf/model has no {', '.join(sorted(unknown))}")
    if unknown := set(args.dataset) - {name.rpartition("/")[2] for name in catalog.names("dataset")}:
        parser.error(f"conf/dataset has no {', '.join(sorted(unknown))}. Give a name without its folder, such as colon")
    shared = ["device=cpu", f"results_dir={quoted(str(args.store))}", *args.set]
    for table in args.table or runs:
        for run in runs[table]:
            bring_up_to_date(run, args.models, args.dataset, shared, args.export)


if __name__ == "__main__":
    main()
