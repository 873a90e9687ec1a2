# The paper's 46 models: DynaTab and its 45 baselines.
models: [
  naive_bayes, knn, svm, decision_tree, lasso, mlp, random_forest, adaboost, gbm, lightgbm, xgboost, catboost,
  dynatab,
  stg, lspin, llspin, protogate, invase, l2x, real_x, tabseq,
  cnn_1d, deepfm, dcn, tangos, resnet, category_embedding, danet, tabm, tabnet, node, enode, ndtf,
  tab_transformer, ft_transformer, autoint, saint, trompt, mambular, mambattention, mambatab, tabularnn,
  tabr, modern_nca, tabpfn_v1, tabpfn_v2,
]
control: ridge_cv_256  # joins them where some see only 256 columns, to show what that alone costs
