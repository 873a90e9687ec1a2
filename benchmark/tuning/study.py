"""One Optuna study. Trial n depends only on the trials before it, so any study can be cut or continued."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import optuna
from optuna.trial import FrozenTrial, TrialState

from benchmark.specs.budget import Budget
from benchmark.specs.recipe import Recipe
from benchmark.specs.records import Status
from benchmark.specs.search_space import Parameters
from benchmark.specs.supervision import Failure, Supervision
from benchmark.splits import derived_seed
from benchmark.store.journal import Journal
from benchmark.tuning.pruning import Pruner

# These must not depend on the budget, or a larger budget could not continue a smaller one.
RANDOM_TRIALS = 5
GIVE_UP_AFTER = 8  # failed trials, if there is no other

# Parameters and the number of a tuning split -> the score on that split, of which more is better.
Objective = Callable[[Parameters, int], float]


@dataclass(frozen=True)
class Tuned:
    params: Parameters
    score: float
    trials: int  # complete or pruned
    pruned_trials: int
    failed_trials: int
    seconds: float


class AllTrialsFailed(Exception):
    def __init__(self, first: Failure) -> None:
        super().__init__(first.reason)
        self.status = first.status


@contextmanager
def _optuna_quiet() -> Iterator[None]:
    """`fit` tunes in the caller's process, whose logging must be left as it was."""
    before = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(before)


@_optuna_quiet()
def tune(
    objective: Objective,
    n_splits: int,
    recipe: Recipe,
    budget: Budget,
    scope: tuple[int, ...],
    journal_path: Path | None,
    supervision: Supervision | None = None,
    perfect: float = 1.0,
) -> Tuned:
    """The best of the study's first `budget.trials` trials. The caller holds the journal's lock, if any.

    A trial runs in memory and is appended to the journal once it has ended. A killed process therefore
    leaves no running trial behind, and the next run repeats it under the same number and seed.
    """
    supervision = supervision or Supervision()
    journal = Journal(journal_path, supervision.say) if journal_path else None
    pruner = Pruner(n_splits, perfect) if budget.pruning else optuna.pruners.NopPruner()
    study = _study_after([], pruner)
    earlier = journal.trials if journal else []
    trials: list[FrozenTrial] = []
    seconds = 0.0
    for number in range(budget.trials):
        stored = earlier[number] if number < len(earlier) else None
        if stored and not (supervision.retry and stored.state == TrialState.FAIL):
            study.add_trial(trial := stored)
        else:
            failures = sum(each.state == TrialState.FAIL for each in trials)
            study.sampler = optuna.samplers.TPESampler(
                n_startup_trials=RANDOM_TRIALS + failures, multivariate=False, seed=derived_seed(*scope, number)
            )
            trial = _run_trial(study, number, objective, n_splits, recipe, supervision)
            if journal and (not stored or trial.state != TrialState.FAIL):
                journal.put(trial)
                earlier = []
        trials.append(trial)
        if trial.state == TrialState.FAIL:
            study = _study_after(trials, pruner)
        seconds += trial.duration.total_seconds() if trial.duration else 0
        hopeless = len(trials) == GIVE_UP_AFTER and all(each.state == TrialState.FAIL for each in trials)
        if hopeless or (budget.seconds is not None and seconds >= budget.seconds):
            break

    scores = {t.number: t.value for t in trials if t.state == TrialState.COMPLETE and t.value is not None}
    if not scores:
        first = trials[0].user_attrs
        raise AllTrialsFailed(Failure(Status(first.get("status", Status.FAILED)), first["error"]))
    # Small folds tie often. The earliest trial wins, which favours the defaults.
    best = max(scores, key=lambda number: (round(scores[number], 12), -number))
    pruned = sum(trial.state == TrialState.PRUNED for trial in trials)
    params = recipe.search.decode(trials[best].params) if best else {}
    return Tuned(params, scores[best], len(scores) + pruned, pruned, len(trials) - len(scores) - pruned, seconds)


def _study_after(trials: list[FrozenTrial], pruner: optuna.pruners.BasePruner) -> optuna.Study:
    """A study in which each failed trial stands as one that was pruned before its first score, and so ranks last.

    TPE passes over failed trials. Settings at which a model fails would look unexplored, and draw the later trials.
    """
    study = optuna.create_study(direction="maximize", pruner=pruner)
    for trial in trials:
        worst = optuna.create_trial(state=TrialState.PRUNED, params=trial.params, distributions=trial.distributions)
        study.add_trial(worst if trial.state == TrialState.FAIL else trial)
    return study


def _run_trial(
    study: optuna.Study, number: int, objective: Objective, n_splits: int, recipe: Recipe, supervision: Supervision
) -> FrozenTrial:
    distributions = recipe.search.distributions()
    if number == 0:
        # The sampler is told the defaults that lie inside its space, so that it can learn from them.
        known = recipe.search.encode(recipe.estimator)
        study.enqueue_trial(known)
        distributions = {name: d for name, d in distributions.items() if name in known}
    trial = study.ask(distributions)
    if number in supervision.lost:
        return _failed(study, trial, supervision.lost[number])
    scores: list[float] = []
    params = recipe.search.decode(trial.params) if number else {}
    for split in range(n_splits):
        supervision.begins(number)
        try:
            if not math.isfinite(score := objective(params, split)):
                raise ValueError("the validation score is not finite")
        except Exception as error:
            return _failed(study, trial, supervision.failure(error))
        scores.append(score)
        trial.report(math.fsum(scores) / len(scores), split)
        if split < n_splits - 1 and trial.should_prune():
            return study.tell(trial, state=TrialState.PRUNED)
    return study.tell(trial, math.fsum(scores) / len(scores))


def _failed(study: optuna.Study, trial: optuna.Trial, failure: Failure) -> FrozenTrial:
    trial.set_user_attr("error", failure.reason)
    trial.set_user_attr("status", str(failure.status))
    return study.tell(trial, state=TrialState.FAIL)
