# @package _global_
# A1 of the paper's Fig. 5.
defaults:
  - override /model: dynatab
  - override /budget: default

ablation:
  title: Fusion parts (A1)
  reference: ridge
  fixed: [backbone]  # not every backbone has attention to mask
  arms:
    - {}
    - use_ope: [false]
    - use_pigl: [false]
    - use_dma: [false]
