"""What is computed with a trained network: on the card that trained it if that is there, and otherwise on the CPU."""

import copy
from collections.abc import Callable
from contextlib import suppress

import torch
from torch import Tensor, nn

from dynatab.nn.network import DynaTabNetwork
from dynatab.settings import Settings

Work = Callable[[DynaTabNetwork, Tensor], Tensor]


@torch.no_grad()
def outputs(network: DynaTabNetwork, Z: Tensor, settings: Settings) -> Tensor:
    # In float32 a row's last digits would depend on the rows batched with it.
    return torch.cat(_by_batch(DynaTabNetwork.predict, network, Z.double(), settings))


@torch.enable_grad()
def importances(network: DynaTabNetwork, Z: Tensor, settings: Settings) -> Tensor:
    """Σ |z-score × gradient| of the prediction, or of the predicted class's lead over the mean logit."""
    return sum(_by_batch(_attributions, network, Z, settings), Z.new_zeros(Z.shape[1]))


def _attributions(network: DynaTabNetwork, rows: Tensor) -> Tensor:
    for module in network.modules():
        if isinstance(module, nn.LSTM):
            module.train()  # cuDNN has no gradient in eval mode, and one layer computes the same in both
    predicted = network.predict(rows.requires_grad_())
    score = predicted[:, 0] if predicted.shape[1] == 1 else predicted.amax(dim=1) - predicted.mean(dim=1)
    return (torch.autograd.grad(score.sum(), rows)[0] * rows.detach()).abs().sum(dim=0)


def _by_batch(work: Work, network: DynaTabNetwork, Z: Tensor, settings: Settings) -> list[Tensor]:
    """A copy of the network does the work, in the precision of Z."""

    def on(device: torch.device) -> list[Tensor]:
        moved = copy.deepcopy(network).to(device, Z.dtype)
        return [work(moved, rows.to(device)).cpu() for rows in Z.split(settings.batch_size)]

    card = torch.device("cuda" if settings.device == "auto" else settings.device)
    if card.type not in ("cpu", "mps") and _is_here(card):  # Apple's cards have no float64
        with suppress(torch.OutOfMemoryError):
            return on(card)
    return on(torch.device("cpu"))


def _is_here(card: torch.device) -> bool:
    backend = torch.get_device_module(card)
    return backend.is_available() and (card.index or 0) < backend.device_count()
