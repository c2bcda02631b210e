# Graph-MLP with its authors' settings for Cora: docs/sampling.md.
name: sampling
device: cpu
predict: false
embeddings: false

datasets:
  cora: {builtin: cora}

methods:
  graph_mlp: {row_norm: l1, weight_decay: 0.005}

experiments:
  topics:
    task: nodes
    methods: [graph_mlp]
    split: {kind: public}
    metrics: [accuracy, macro_f1]
    seeds: 5
