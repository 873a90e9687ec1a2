"""Does the paper's feature ordering effectiveness (FOE) predict the gain of the learned order over a random one?

The gains are those of the leaderboard's ablation of the order. FOE needs the wide datasets themselves.
"""

from scipy import stats

import benchmark
from dynatab import ordering_effectiveness
from scripts.release.findings_tables import arms
from scripts.studies.plus_tables import header, row


def main() -> None:
    foe = [ordering_effectiveness(benchmark.load_dataset(f"wide/{name}").X).foe for name in arms("order").index]
    header(f"Gain on {len(foe)} sets", "Spearman correlation with FOE", "95% interval", "p")
    for metric in "accuracy", "auc":
        scores = arms("order", metric)
        gains = scores["order=dynamic"] - scores["order=random"]
        test = stats.spearmanr(foe, gains)
        interval = stats.bootstrap(
            (foe, gains), lambda a, b: stats.spearmanr(a, b).statistic, paired=True, method="percentile", rng=0
        ).confidence_interval
        row(metric, test.statistic, f"{interval.low:.2f} to {interval.high:.2f}", test.pvalue, digits=2)


if __name__ == "__main__":
    main()
