import optuna
import pytest
from optuna.storages.journal import JournalFileBackend, JournalStorage

from benchmark.specs.budget import Budget
from benchmark.specs.recipe import Recipe
from benchmark.specs.search_space import SearchSpace
from benchmark.tuning.pruning import Pruner
from benchmark.tuning.study import AllTrialsFailed, tune

SPACE = SearchSpace({"x": {"low": 0.0, "high": 1.0}, "shape": {"choices": [[1], [2, 2], None]}})
RECIPE = Recipe({"x": 0.9, "shape": [2, 2]}, SPACE, "none", 1)


class Objective:
    def __init__(self, die_at=None):
        self.calls, self.die_at = [], die_at

    def __call__(self, params, split):
        if len(self.calls) == self.die_at:
            raise KeyboardInterrupt
        self.calls.append((params, split))
        return -abs(params.get("x", 0.9) - 0.3)


def study(journal, trials, objective=None, **budget):
    return tune(objective or Objective(), 5, RECIPE, Budget(trials, **budget), (0, 0, 0), journal)


def stored(journal):
    trials = optuna.load_study(study_name="study", storage=JournalStorage(JournalFileBackend(str(journal)))).trials
    return [(trial.params, trial.state, trial.value) for trial in trials]


def test_trial_zero_is_the_defaults_and_tuning_improves_on_it(tmp_path):
    objective = Objective()
    tuned = study(tmp_path / "a", 25, objective)
    assert objective.calls[:5] == [({}, split) for split in range(5)]
    assert stored(tmp_path / "a")[0][0] == {"x": 0.9, "shape": "[2, 2]"}
    assert tuned.params["x"] == pytest.approx(0.3, abs=0.05)
    assert tuned.params["shape"] in ([1], [2, 2], None)
    assert len({params["x"] for params, _, _ in stored(tmp_path / "a")}) == 25


def test_a_tie_goes_to_the_defaults(tmp_path):
    assert study(tmp_path / "a", 8, lambda params, split: 0.5).params == {}


def test_pruning_saves_fits_and_can_be_turned_off(tmp_path):
    pruning, full = Objective(), Objective()
    assert study(tmp_path / "a", 15, pruning).pruned_trials > 0
    assert study(tmp_path / "b", 15, full, pruning=False).pruned_trials == 0
    assert len(pruning.calls) < len(full.calls) == 75


@pytest.mark.parametrize("shift", [0, -5])
def test_one_lucky_fold_does_not_save_a_trial(tmp_path, shift):
    tuned = study(tmp_path / "a", 4, lambda params, split: shift + ((0.9 if split == 0 else 0.1) if params else 0.8))
    assert (tuned.pruned_trials, tuned.score) == (3, pytest.approx(shift + 0.8))


@pytest.mark.parametrize(
    ("number", "means", "pruned"),
    [
        (3, [0.1], False),  # early on, one fold decides nothing
        (3, [0.1, 0.69], True),
        (3, [0.1, 0.7], False),
        (8, [0.69], True),  # below the median
        (8, [0.7], False),
        (8, [0.9, 0.8], True),  # no better than the best
        (8, [0.9, 0.81], False),
    ],
)
def test_the_pruning_rule(number, means, pruned):
    def trial(means, **known):
        return optuna.trial.create_trial(intermediate_values=dict(enumerate(means)), **known)

    earlier = optuna.create_study(direction="maximize")
    earlier.add_trials([trial([mean] * 5, value=mean) for mean in (0.6, 0.7, 0.8)])
    running = trial(means, state=optuna.trial.TrialState.RUNNING)
    running.number = number
    assert Pruner(5).prune(earlier, running) == pruned


def test_a_study_gives_up_when_its_first_eight_trials_fail(tmp_path):
    with pytest.raises(AllTrialsFailed):
        study(tmp_path / "a", 150, lambda params, split: 1 / 0)
    assert len(stored(tmp_path / "a")) == 8


def test_a_larger_budget_continues_and_a_smaller_one_reads_the_first_trials(tmp_path):
    small = study(tmp_path / "grown", 6)
    study(tmp_path / "grown", 14)
    study(tmp_path / "whole", 14)
    assert stored(tmp_path / "grown") == stored(tmp_path / "whole")
    idle = Objective()
    again = study(tmp_path / "whole", 6, idle)
    assert (again.params, again.score, again.trials, idle.calls) == (small.params, small.score, 6, [])


@pytest.mark.parametrize("die_at", [2, 17, 33])
def test_an_interrupted_study_with_a_torn_record_ends_like_an_unbroken_one(tmp_path, die_at):
    with pytest.raises(KeyboardInterrupt):
        study(tmp_path / "broken", 12, Objective(die_at))
    with (tmp_path / "broken").open("a") as journal:
        journal.write('{"op_code":4,"wor')
    resumed, whole = Objective(), Objective()
    study(tmp_path / "broken", 12, resumed)
    study(tmp_path / "whole", 12, whole)
    assert stored(tmp_path / "broken") == stored(tmp_path / "whole")
    assert len(resumed.calls) < len(whole.calls) - die_at + 5


def test_a_failed_trial_is_counted_and_never_chosen(tmp_path):
    tuned = study(tmp_path / "a", 10, lambda params, split: float("nan") if params.get("x", 0.9) > 0.5 else -1.0)
    assert tuned.failed_trials > 0
    assert tuned.trials + tuned.failed_trials == 10
    assert tuned.params["x"] <= 0.5
    with pytest.raises(AllTrialsFailed, match="ZeroDivisionError"):
        study(tmp_path / "b", 3, lambda params, split: 1 / 0)


def diverges_near_the_best(params, split):
    if (x := params.get("x", 0.9)) < 0.25 and split == 1:
        raise FloatingPointError
    return -abs(x - 0.3)


@pytest.mark.parametrize("seed", range(4))
def test_settings_that_fail_do_not_draw_the_later_trials(seed):
    tuned = tune(diverges_near_the_best, 5, RECIPE, Budget(40), (seed, 0, 0), None)
    assert tuned.failed_trials < 15
    assert tuned.params["x"] == pytest.approx(0.3, abs=0.03)


def test_a_study_with_failed_trials_continues_like_an_unbroken_one(tmp_path):
    assert study(tmp_path / "grown", 15, diverges_near_the_best).failed_trials
    study(tmp_path / "grown", 25, diverges_near_the_best)
    study(tmp_path / "whole", 25, diverges_near_the_best)
    assert stored(tmp_path / "grown") == stored(tmp_path / "whole")


def test_a_time_cap_still_runs_the_defaults(tmp_path):
    assert study(tmp_path / "a", 10, seconds=0).trials == 1
