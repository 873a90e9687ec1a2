# @package _global_
# From the size of `dynatab` towards that of the paper's models.
defaults:
  - override /model: dynatab
  - override /budget: default

ablation:
  title: Columns and width
  reference: ridge
  arms:
    - {}
    - max_features: [256, null]
    - {d_model: [128], n_heads: [4]}
