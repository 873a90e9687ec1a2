"""For the tests that need a real GPU."""

import os
import pickle
import subprocess
import sys


def assert_predicts_the_same_without_a_card(model, X, atol):
    program = (
        "import numpy, pickle, sys; model, X, expected = pickle.load(sys.stdin.buffer); "
        f"numpy.testing.assert_allclose(model.predict_proba(X), expected, atol={atol})"
    )
    saved, hidden = pickle.dumps((model, X, model.predict_proba(X))), os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    subprocess.run([sys.executable, "-c", program], input=saved, env=hidden, check=True)
