# scikit-learn's feed-forward network.
label: MLP
revision: 2
preprocessing: standardize
classification: &mlp
  _target_: baselines.shallow.mlp.MLPClassifier
  hidden_layer_sizes: [100]
  alpha: 1e-4
  learning_rate_init: 1e-3
  max_iter: 200
  search:
    hidden_layer_sizes: {choices: [[32], [100], [64, 64]]}
    alpha: {low: 1e-4, high: 100.0, log: true}  # few rows can need far more than the usual limit of 1
    learning_rate_init: {low: 3e-4, high: 1e-2, log: true}
regression:
  <<: *mlp
  _target_: baselines.shallow.mlp.MLPRegressor
