# The chorus against each of its members, on graphs of every kind: docs/measurements.md.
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
  usa_airports: {builtin: usa_airports}
  ppi: {builtin: ppi}

experiments:
  one_label:
    task: nodes
    datasets: [cora, citeseer, pubmed, actor, usa_airports]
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
