# @package _global_
# The leaderboard's table for slow models: 16 ranked classification sets, drawn by seed from each field in turn.
defaults:
  - override /protocol: nested_5x5  # its folds are the first repeat of repeated_3x5
  - override /budget: default

collection: wide
datasets: [
  bbb2, cptac_colon_protein, erawijantari_gastrectomy, forages_nir, gevers_crohn, gravier, hepatic_injury, khan,
  kim_adenoma, neerincx_colon, pd_speech, perou_chemo, rad_lgg_1p19qdeletion, rad_petrillo2023, sinha_crc, sokol_crohn,
]
