# Neural classifiers with 60% of the labels, beside their settings for Cora: docs/measurements.md.
name: many_labels
device: cpu
embeddings: false
predict: false

datasets:
  planted: {builtin: planted}
  cora: {builtin: cora}
  citeseer: {builtin: citeseer}
  pubmed: {builtin: pubmed}
  dblp: {builtin: dblp}
  texas: {builtin: texas}
  wisconsin: {builtin: wisconsin}
  actor: {builtin: actor}
  tolokers: {builtin: tolokers}
  brazil_airports: {builtin: brazil_airports}
  europe_airports: {builtin: europe_airports}
  usa_airports: {builtin: usa_airports}
  ppi: {builtin: ppi}
  facebook: {builtin: facebook}
  blogcatalog: {builtin: blogcatalog}

methods:
  gcn_for_cora: {method: gcn, row_norm: l1, weight_decay: 0.0005, width: 16}
  grand_for_cora: {method: grand, row_norm: l1, weight_decay: 0.0005}

experiments:
  small: &small
    task: nodes
    datasets:
      [planted, cora, citeseer, texas, wisconsin, brazil_airports, europe_airports, usa_airports]
    methods: [gcn, gcn_for_cora, grand, grand_for_cora, boosted_nodes]
    split: {kind: fraction, train: 0.6}
    metrics: [accuracy, auc]
    seeds: 3
  large: &large {<<: *small, datasets: [pubmed, dblp, actor], seeds: 1}
  dense: &dense {<<: *large, datasets: [tolokers], methods: [gcn, gcn_for_cora, boosted_nodes]}
  several_labels:
    <<: *dense
    datasets: [ppi, facebook, blogcatalog]
    metrics: [micro_f1_given_counts]
