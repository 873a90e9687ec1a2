# The authors' own package, dynatab 0.1.0 on PyPI, with the settings of its README's first example.
label: DynaTab (authors' code)
revision: 1
preprocessing: standardize
reduction: max_features
classification: &authors
  _target_: baselines.authors.estimator.AuthorsDynaTab
  task: classification
  max_features: 256  # on 2,000 columns, one step of its Transformer takes 8 GB for 8 rows
  backbone: Transformer
  embedding_dim: 128
  metric: manhattan
  num_clusters: 2
  order: ascending
  mutation_prob: 0.0
  lr: 1e-3
  search:
    backbone: {choices: [Transformer, DAE, LSTM, DAE-MHA-LSTM, Mamba]}
    embedding_dim: {choices: [64, 128, 256]}
    metric: {choices: [manhattan, variance, euclidean, correlation]}
    num_clusters: {low: 2, high: 20, log: true}
    order: {choices: [ascending, descending]}
    mutation_prob: {low: 0.0, high: 0.5}
    lr: {low: 2e-5, high: 1e-2, log: true}
regression:
  <<: *authors
  task: regression
