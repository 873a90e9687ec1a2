"""A fitted DynaTab network on numeric arrays: scale, select, screen, order, train and predict."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
import torch
from scipy.stats import rankdata

from dynatab.nn.losses import Loss
from dynatab.nn.network import DynaTabNetwork
from dynatab.nn.training import History, Rows, Schedule, choose_device, hold_out, seeded, train
from dynatab.ordering import DynamicFeatureOrdering
from dynatab.plus.linear import LinearPath
from dynatab.plus.screening import screen
from dynatab.preprocessing import Scaling, best_columns
from dynatab.settings import Settings
from dynatab.tasks import Task

IMPORTANCE_ROWS = 512


@dataclass
class Model:
    settings: Settings
    scaling: Scaling
    order: np.ndarray  # the columns that the network reads, in its order
    network: DynaTabNetwork
    history: History
    importances: np.ndarray  # of each column in `order`

    @classmethod
    def fit(
        cls,
        X: np.ndarray,
        y: np.ndarray,
        groups: np.ndarray | None,
        task: Task,
        ordering: DynamicFeatureOrdering,
        settings_for: Callable[[int], Settings],
        seed: int,
        memory: Any,
        screened: np.ndarray | None = None,
    ) -> Self:
        """`settings_for` takes a number of columns, as a table that screening narrows is trained as a narrow one.

        `screened` gives the columns that screening has already chosen.
        """
        settings = settings_for(X.shape[1])
        device, rng = choose_device(settings.device), np.random.default_rng(seed)
        held_out = None
        if settings.early_stopping:
            # First, so that the selection and the gate do not flatter the validation loss.
            held = hold_out(task.strata(y), settings.validation_fraction, rng, groups)
            held_out, X, y = (X[held], y[held]), X[~held], y[~held]
            groups = None if groups is None else groups[~held]

        scaling = Scaling.fit(X, settings.clip)
        Z = scaling(X)
        relevance = task.relevance(Z, y)
        kept = best_columns(relevance, settings.max_features)

        def on_kept() -> np.ndarray:
            return Z if len(kept) == Z.shape[1] else Z[:, kept]

        # Generators of their own, so that turning one step off leaves the others as they were.
        linear, side_rng = None, np.random.default_rng([seed, 1])
        if screened is None and settings.screening:
            linear, found, side_rng = memory.cache(_screened)(
                on_kept(), y, groups, task, settings.linear_gate, side_rng
            )
            screened = kept[found] if len(found) < len(kept) else None
        if screened is not None:
            kept, linear = screened, None
            narrow = settings_for(len(kept))
            settings = replace(
                narrow, clip=settings.clip, early_stopping=settings.early_stopping, screening=True, ensemble=False
            )
        if settings.linear_share and linear is None:
            linear = LinearPath.fit(on_kept(), y, task, settings.linear_gate, side_rng, groups)

        sampled = np.sort(np.random.default_rng([seed, 2]).permutation(len(y))[: settings.ordering_rows])
        ordering.set_params(n_clusters=settings.n_clusters, random_state=int(rng.integers(2**31)))
        ordering = memory.cache(_ordered)(ordering, on_kept() if len(sampled) == len(y) else Z[np.ix_(sampled, kept)])
        order = kept[ordering.order_]
        # The γ of Eq. 20. It has to differ between columns, which their variance no longer does.
        gamma = torch.tensor((rankdata(relevance[order]) - 0.5) / len(order), dtype=torch.float32)

        def tensors(Z: np.ndarray, y: np.ndarray) -> Rows:
            return torch.tensor(Z.take(order, axis=1), dtype=torch.float32), task.targets(y)

        rows = tensors(Z, y)
        with seeded(seed, device):
            network = DynaTabNetwork(gamma, task.n_outputs, settings).float()
            if network.fusion.bins is not None:
                network.fusion.bins.fit(rows[0])
            slow = [*network.backbone.parameters(), *(network.hidden.parameters() if network.hidden else [])]
            history = train(
                Loss(network, task, settings, ordering.cluster_centers_[:, ordering.order_], rng),
                rows,
                Schedule(**{field.name: getattr(settings, field.name) for field in fields(Schedule)}),
                device,
                validation=tensors(scaling(held_out[0]), held_out[1]) if held_out else None,
                parameter_groups=[
                    {"params": [*network.fusion.parameters(), *network.head.parameters()]},
                    {"params": slow, "lr": settings.learning_rate * settings.backbone_rate},
                ],
            )
        if settings.linear_share and linear is not None:
            with torch.no_grad():
                outputs = torch.cat([network(part)[0] for part in rows[0][linear.scored].split(settings.batch_size)])
            network.linear_share = linear.share(outputs.numpy(), y, task, settings.linear_share)
            settings = replace(settings, linear_share=network.linear_share)
            network.linear_weight = torch.tensor(linear.weight[ordering.order_], dtype=torch.float32)
            network.linear_bias = torch.tensor(linear.bias, dtype=torch.float32)
        sample = rows[0][rng.permutation(len(y))[:IMPORTANCE_ROWS]]
        return cls(settings, scaling, order, network, history, _importances(network, sample, settings.batch_size))

    def outputs(self, X: np.ndarray) -> np.ndarray:
        Z = torch.from_numpy(self.scaling(X).take(self.order, axis=1))
        # In float32 a row's last digits would depend on the rows batched with it.
        network = copy.deepcopy(self.network).double()
        with torch.no_grad():
            return torch.cat([network.predict(rows) for rows in Z.split(self.settings.batch_size)]).numpy()


def _screened(
    Z: np.ndarray, y: np.ndarray, groups: np.ndarray | None, task: Task, gate: bool, rng: np.random.Generator
) -> tuple[LinearPath, np.ndarray, np.random.Generator]:
    """It returns the generator, so that later draws are the same whether or not this came from a cache."""
    linear = LinearPath.fit(Z, y, task, gate, rng, groups)
    return linear, screen(Z, y, task, linear, rng, groups), rng


def _ordered(ordering: DynamicFeatureOrdering, Z: np.ndarray) -> DynamicFeatureOrdering:
    return ordering.fit(Z)


@torch.enable_grad()
def _importances(network: DynaTabNetwork, Z: torch.Tensor, batch_size: int) -> np.ndarray:
    """Σ |z-score × gradient| of the prediction, or of the predicted class's lead over the mean logit."""
    total = Z.new_zeros(Z.shape[1])
    for rows in Z.split(batch_size):
        outputs = network.predict(rows.requires_grad_())
        score = outputs[:, 0] if outputs.shape[1] == 1 else outputs.amax(dim=1) - outputs.mean(dim=1)
        total += (torch.autograd.grad(score.sum(), rows)[0] * rows.detach()).abs().sum(dim=0)
    return total.double().numpy()
