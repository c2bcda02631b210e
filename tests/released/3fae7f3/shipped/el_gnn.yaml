# EL-GNN (Zhang, Guo, Wang and Wang 2022, doi 10.19734/j.issn.1001-3695.2021.09.0352).
name: el_gnn
embeddings: false
predict: false

datasets:
  cora: {builtin: cora}
  citeseer: {builtin: citeseer}

# `el_gnn` chooses its threshold on validation labels. These are the best points of the paper's
# own sweep, for which it describes no validation.
methods:
  el_gnn_above_5: {method: el_gnn, threshold: 5}
  el_gnn_above_8: {method: el_gnn, threshold: 8}

experiments:
  cora_public: &public
    task: nodes
    datasets: [cora]
    methods: [gcn, gat, appnp, sgc, el_gnn, el_gnn_above_5]
    split: {kind: public}
    metrics: [accuracy, macro_f1]
    seeds: 10
  citeseer_public:
    <<: *public
    datasets: [citeseer]
    methods: [gcn, gat, appnp, sgc, el_gnn, el_gnn_above_8]
