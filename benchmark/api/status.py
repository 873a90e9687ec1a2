"""How far a store's runs have come."""

from collections.abc import Iterator

from benchmark.config.paths import status_folder
from benchmark.execution.status import status as status_lines
from benchmark.store.cells import Store


def status(words: list[str]) -> Iterator[str]:
    return status_lines(Store(status_folder(words)))
