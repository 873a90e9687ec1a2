import math

import pandas as pd
import pytest

from benchmark.stats.paired import MeanDifference


def test_students_sleep_data():
    found = MeanDifference.of(pd.Series([1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4, math.nan]), 0.05)
    assert (found.mean, found.low, found.high) == pytest.approx((1.58, 0.7001142, 2.4598858))


@pytest.mark.parametrize("differences", [[0.3], [0.3, 0.1 + 0.2]])
def test_differences_that_do_not_vary_give_no_interval(differences):
    found = MeanDifference.of(pd.Series(differences), 0.05)
    assert found.mean == pytest.approx(0.3) and math.isnan(found.low) and math.isnan(found.high)
