# The chorus against each of its members, on graphs of every kind: docs/chorus-labels.md.
name: chorus_labels
effort: thorough
embeddings: false
predict: false

datasets:
  cora: {builtin: cora}
  citeseer: {builtin: citeseer}
  pubmed: {builtin: pubmed}
  texas: {builtin: texas}
  actor: {builtin: actor}
  tolokers: {builtin: tolokers}
  usa_airports: {builtin: usa_airports}
  ppi: {builtin: ppi}

methods:
  gcn: {row_norm: l1, weight_decay: 0.0005, width: 16}
  gat: &for_cora {row_norm: l1, weight_decay: 0.0005}
  appnp: *for_cora
  grand: *for_cora
  gcnii: {<<: *for_cora, convolution_decay: 0.01}
  sgc: {row_norm: l1, weight_decay: 0.00005}

experiments:
  one_label:
    task: nodes
    datasets: [cora, citeseer, pubmed, actor, tolokers, usa_airports]
    metrics: [accuracy, auc]
    seeds: 3
  few_nodes:
    task: nodes
    datasets: [texas]
    metrics: [accuracy, auc]
    seeds: 10
  several_labels:
    task: nodes
    datasets: [ppi]
    metrics: [micro_f1, macro_f1, auc]
    seeds: 3
