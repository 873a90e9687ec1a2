"""A split of a table that is ready for a model's fits and for choosing columns."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from benchmark.data.dataset import Dataset
from benchmark.evaluation import panels
from benchmark.evaluation.fitting import Fitted
from benchmark.evaluation.fold import Fold
from benchmark.specs.recipe import Recipe
from benchmark.specs.search_space import Parameters
from benchmark.splits import Split


@dataclass(frozen=True)
class Prepared:
    """It preprocesses a copy of all columns, once."""

    dataset: Dataset
    split: Split
    recipe: Recipe
    for_new_rows: bool = False

    @cached_property
    def whole(self) -> Fold:
        return Fold.of(self.recipe, self.dataset, self.split, for_new_rows=self.for_new_rows)

    def keeping(self, columns: np.ndarray) -> Fold:
        return self.whole.keeping(columns)

    def ranked_columns(self, selector: Recipe | None, count: int, seed: int) -> np.ndarray:
        return panels.ranked_columns(self.whole, selector, count, seed)

    def for_model(self, seed: int) -> Fold:
        """The recipe's panel, if it has one, or else all columns."""
        if not (size := self.recipe.panel):
            return self.whole
        chosen = self.ranked_columns(self.recipe.selector, size, seed)[:size]
        return replace(self.keeping(chosen), panel=tuple(chosen.tolist()))

    def fitted(self, params: Parameters, seed: int, columns: np.ndarray | None = None) -> Fitted:
        """On these columns, or on all."""
        return Fitted(self.recipe, params, seed, self.whole if columns is None else self.keeping(columns))
