"""Order-aware fusion: ordered columns become gated tokens that carry their position (Eq. 19, 20)."""

import torch
from torch import Tensor, nn

from dynatab.nn.bins import Bins
from dynatab.settings import Settings


class Fusion(nn.Module):
    """Neighbouring columns share a token, a patch. With one column in each, this is Eq. 19 and 20 as printed.

    Every column has an embedding of its own. With a shared one, pooling loses which column had which value.
    """

    importance: Tensor

    def __init__(self, importance: Tensor, settings: Settings) -> None:
        super().__init__()
        n_columns = len(importance)
        n_tokens = min(n_columns, settings.n_patches or n_columns)
        small, n_large = divmod(n_columns, n_tokens)
        # Patch size -> how many. There are at most two sizes, and each takes one product with no padding.
        self.patches = {size: n for size, n in [(small + 1, n_large), (small, n_tokens - n_large)] if n}
        self.gain, self.use_ope, self.use_pigl = settings.input_gain, settings.use_ope, settings.use_pigl
        self.register_buffer("importance", importance)
        self.bins = Bins(n_columns, settings.n_bins) if settings.n_bins else None
        self.values_per_column = 1 + settings.n_bins
        self.embedding = nn.Parameter(
            torch.randn(n_columns * self.values_per_column, settings.d_model) * settings.init_std
        )
        self.position = nn.Parameter(torch.randn(n_tokens, settings.d_model) * settings.init_std)
        # The gates start at 0.12 for the least important column and 0.88 for the most.
        self.gate_weight = nn.Parameter(torch.tensor(4.0))
        self.gate_bias = nn.Parameter(torch.tensor(-2.0))

    def gates(self) -> Tensor:
        """PIGL (Eq. 20), one gate for each column."""
        if not self.use_pigl:
            return torch.ones_like(self.importance)
        return torch.sigmoid(self.gate_weight * self.importance + self.gate_bias)

    def token_of_column(self) -> Tensor:
        return torch.repeat_interleave(torch.tensor([size for size, n in self.patches.items() for _ in range(n)]))

    def forward(self, x: Tensor) -> Tensor:
        """(batch, columns) -> (batch, tokens, d_model)."""
        gates = self.gates()[:, None]
        # Gating the weights instead of the values saves a gradient of the size of the batch.
        gated = self.embedding.unflatten(0, (len(gates), -1)) * (gates[..., None] * self.gain)
        weights = self._patches(gated.flatten(0, 1), self.values_per_column)  # each (tokens, size, d_model)
        x = x if self.bins is None else self.bins(x).flatten(1)
        values = self._patches(x.T, self.values_per_column)  # each (tokens, size, batch)
        tokens = torch.cat([_embedded(v, w) for v, w in zip(values, weights, strict=True)], dim=1)
        if not self.use_ope:
            return tokens
        return tokens + torch.cat([patch.mean(dim=1) for patch in self._patches(gates)]) * self.position  # Eq. 19

    def _patches(self, by_column: Tensor, per_column: int = 1) -> list[Tensor]:
        parts = by_column.split([per_column * size * n for size, n in self.patches.items()])
        return [part.unflatten(0, (-1, per_column * size)) for part, size in zip(parts, self.patches, strict=True)]


def _embedded(values: Tensor, weights: Tensor) -> Tensor:
    """(tokens, size, batch) and (tokens, size, d_model) -> (batch, tokens, d_model)."""
    if values.shape[1] == 1:  # thousands of matrix products of single numbers would be slower
        return values.permute(2, 0, 1) * weights[:, 0]
    return (values.transpose(1, 2) @ weights).transpose(0, 1)
