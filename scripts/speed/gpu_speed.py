"""One default fit of each kind of GPU model, on the card beside one CPU thread."""

import sys
from functools import partial

import torch
from sklearn.datasets import make_classification

from scripts.measure import planned, seconds, use_one_thread

MODELS = "dynatab", "dynatab_plus", "dcn", "xgboost", "catboost"
SHAPES = (200, 10_000), (20_000, 200)
SETTINGS = {"CPU": ["device=cpu"], "GPU": ["device=cuda"], "GPU with AMP": ["device=cuda", "amp=true"]}


def main() -> None:
    use_one_thread()
    if not torch.cuda.is_available():
        sys.exit("error: PyTorch finds no GPU. On a machine with one, run make setup DEVICE=cuda.")
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    for rows, columns in SHAPES:
        X, y = make_classification(rows, columns, n_informative=20, random_state=0)
        for model in MODELS:
            times = {}
            for name, words in SETTINGS.items():
                estimator = planned("dataset=sklearn/iris", f"model={model}", *words)[0].recipe.build({}, 0)
                # The first of two fits on the card starts CUDA.
                times[name] = seconds(partial(estimator.fit, X, y), 1 if name == "CPU" else 2)
            each = (f"{name} {taken:.3g} s ({times['CPU'] / taken:.1f}×)" for name, taken in times.items())
            print(f"{model}, {rows:,} × {columns:,}: {', '.join(each)}", flush=True)


if __name__ == "__main__":
    main()
