# dynatab-bench report. docs/reports.md describes what it writes to report/ in results_dir.
source: store  # or leaderboard: the shipped scores; or paper: the published figures
results_dir: null  # null: results/runs; for other sources results/published, leaderboard_report or scores
collection: null  # for the leaderboard; paper: only the paper's datasets and ablations
metric: null  # the one to print and show in full; null: the one that the runs optimised
files: null  # all, or main: the headline metric's tables and CD diagram; null: main for the leaderboard, else all
alpha: 0.05  # the level of the tests and intervals
control: dynatab  # the others are tested against it, where it ran; choose it before seeing the ranks
top: 6  # how many of the best models are also tested among themselves
detail: null  # a dataset to show in detail
positive: null  # for a table of your own: the class that a test looks for
prevalence: null  # of that class, for the predictive values; null: its share of the table
time: null  # for survival: at which to judge the predicted chances; null: a round one within the follow-up
datasets: null  # rank and test only these, such as [colon,allaml], even if they are otherwise only shown
models: null  # and only these
against: null  # leaderboard: add the stored rows that match; not typed: as the runs asked

# Anyone's table of scores, in place of a store. See docs/score-files.md.
scores: null
higher_is_better: null  # null: by the metric's name, and true if it has none
# A long table's columns. null: found by their usual names
model_column: null
dataset_column: null
score_column: null
# These four are worked out from the file while they are null.
skip_rows: null
sep: null
decimal: null
encoding: null
