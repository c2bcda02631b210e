revision: 44c19db
study:
  name: graphsage_degree
  predict: false
  embeddings: false
  datasets:
    cora: {builtin: cora}
    citeseer: {builtin: citeseer}
    pubmed: {builtin: pubmed}
  methods:
    gcn: {width: 128, epochs: 100, row_norm: l1, weight_decay: 0.0005}
    graph_mlp: {width: 128, epochs: 100, row_norm: l1, weight_decay: 0.005}
    sage: {row_norm: l1, weight_decay: 0.01}
    sage_degree: {row_norm: l1, weight_decay: 0.01}
    sage_mean: {method: sage, aggregate: mean}
    sage_max: {method: sage, aggregate: max}
    degree:
      method: sage_degree
      grid:
        cap: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
  experiments:
    topics:
      task: nodes
      methods: [deepwalk, line, node2vec, gcn, graph_mlp, sage_mean, sage_max, degree]
      split: {kind: public}
      metrics: [accuracy, macro_f1]
      seeds: 10
