# GraphSage-Degree on nodes that it never saw, beside the same nodes seen without their labels.
name: inductive
embeddings: false
predict: false

datasets:
  cora: {builtin: cora}
  citeseer: {builtin: citeseer}
  pubmed: {builtin: pubmed}

experiments:
  seen: &seen
    task: nodes
    methods: [sage_degree, sage, gcn]
    metrics: [accuracy]
    seeds: 3
  unseen: {<<: *seen, split: {inductive: true}}
