# GraphSage-Degree (Zou, Tian, Zhang, Zhang and Du, 2022, Science Technology and Engineering
# 22(32)). docs/sampling.md has our reading of it.
#
# The paper reports the best cap D of its sweep on each dataset: 8, 3 and 3. All are among the
# sweep's points here, which are ranked on the validation nodes. Its micro F1 equals accuracy.
name: graphsage_degree
predict: false
embeddings: false

datasets:
  cora: {builtin: cora}
  citeseer: {builtin: citeseer}
  pubmed: {builtin: pubmed}

methods:
  # The paper makes every model 128 wide, and trains the neural ones for 100 epochs.
  gcn: {width: 128, epochs: 100}
  graph_mlp: {width: 128, epochs: 100}
  sage_mean: {method: sage, aggregate: mean}
  sage_max: {method: sage, aggregate: max}
  degree: {method: sage_degree, grid: {cap: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}}

experiments:
  topics:
    task: nodes
    methods: [deepwalk, line, node2vec, gcn, graph_mlp, sage_mean, sage_max, degree]
    split: {kind: public}
    metrics: [accuracy, macro_f1]
    seeds: 5
