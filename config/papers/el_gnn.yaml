# EL-GNN (Zhang, Guo, Wang and Wang 2022, doi 10.19734/j.issn.1001-3695.2021.09.0352).
#
# `el_gnn` chooses its threshold on validation labels. The paper takes the best points of its own
# sweep, 5 on Cora and 8 on Citeseer, and describes no validation: see `thresholds` for those.
name: el_gnn
embeddings: false
predict: false

datasets:
  cora: {builtin: cora}
  citeseer: {builtin: citeseer}
  pubmed: {builtin: pubmed}

methods:
  # The members' settings for the citation graphs.
  gcn: {row_norm: l1, weight_decay: 0.0005, width: 16}
  gat: {row_norm: l1, weight_decay: 0.0005}
  appnp: {row_norm: l1, weight_decay: 0.0005}
  sgc: {row_norm: l1, weight_decay: 0.00005}
  # Pubmed's features are real numbers, for which the paper gives this distance.
  el_gnn_minkowski: {method: el_gnn, similarity: minkowski}
  subset:
    method: el_gnn
    grid:
      members:
        - [gcn, gat]
        - [gcn, appnp]
        - [gcn, sgc]
        - [gat, appnp]
        - [gat, sgc]
        - [appnp, sgc]
        - [gcn, gat, appnp]
        - [gcn, gat, sgc]
        - [gcn, appnp, sgc]
        - [gat, appnp, sgc]
  ablation:
    method: el_gnn
    grid:
      votes: [both, structure, features]
      members: &best [[gcn, appnp], [gcn, gat, appnp], [gcn, gat, appnp, sgc]]
  sweep: {method: el_gnn, grid: {threshold: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12], members: *best}}

experiments:
  public: &public
    task: nodes
    datasets: [cora, citeseer]
    methods: [gcn, gat, appnp, sgc, el_gnn, subset]
    split: {kind: public}
    metrics: [accuracy, corrected, net_corrected]
    seeds: 10
  random: &random {<<: *public, split: {kind: per_class, train: 20, test: 1000}}
  pubmed_public: {<<: *public, datasets: [pubmed], methods: &six [gcn, gat, appnp, sgc, el_gnn, el_gnn_minkowski]}
  pubmed_random: {<<: *random, datasets: [pubmed], methods: *six}
  votes: {<<: *public, methods: [ablation], metrics: [accuracy]}
  thresholds: {<<: *public, methods: [gcn, gat, appnp, sgc, sweep], metrics: [accuracy]}
