# Graph-MLP at its defaults: docs/sampling.md.
name: sampling
device: cpu
predict: false
embeddings: false

datasets:
  cora: {builtin: cora}

experiments:
  topics:
    task: nodes
    methods: [graph_mlp]
    split: {kind: public}
    metrics: [accuracy, macro_f1]
    seeds: 5
