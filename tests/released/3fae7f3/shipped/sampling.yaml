# The table in docs/sampling.md: GraphSage-Degree with the paper's caps, beside its baselines.
name: sampling
device: cpu
predict: false
embeddings: false

datasets:
  cora: {builtin: cora}
  citeseer: {builtin: citeseer}
  pubmed: {builtin: pubmed}

methods:
  sage_mean: {method: sage, aggregate: mean}
  sage_max: {method: sage, aggregate: max}
  sage_degree_8: {method: sage_degree, cap: 8}
  sage_degree_3: {method: sage_degree, cap: 3}

experiments:
  cap_8:
    task: nodes
    datasets: [cora]
    methods: [sage_degree_8, sage_mean, sage_max, graph_mlp]
    split: {kind: public}
    metrics: [accuracy, macro_f1]
    seeds: 5
  cap_3:
    task: nodes
    datasets: [citeseer, pubmed]
    methods: [sage_degree_3, sage_mean, sage_max]
    split: {kind: public}
    metrics: [accuracy, macro_f1]
    seeds: 5
