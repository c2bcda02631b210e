revision: 5c1d71c
study:
  name: el_gnn
  embeddings: false
  predict: false
  datasets:
    cora: {builtin: cora}
    citeseer: {builtin: citeseer}
    pubmed: {builtin: pubmed}
  methods:
    gcn: {row_norm: l1, weight_decay: 0.0005, width: 16}
    gat: {row_norm: l1, weight_decay: 0.0005}
    appnp: {row_norm: l1, weight_decay: 0.0005}
    sgc: {row_norm: l1, weight_decay: 5.0e-05}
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
        members: &id001
        - [gcn, appnp]
        - [gcn, gat, appnp]
        - [gcn, gat, appnp, sgc]
    sweep:
      method: el_gnn
      grid:
        threshold: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
        members: *id001
  experiments:
    public:
      task: nodes
      datasets: &id002 [cora, citeseer]
      methods: &id003 [gcn, gat, appnp, sgc, el_gnn, subset]
      split: {kind: public}
      metrics: &id004 [accuracy, corrected, net_corrected]
      seeds: 10
    random:
      task: nodes
      datasets: *id002
      methods: *id003
      split: {kind: per_class, train: 20, test: 1000}
      metrics: *id004
      seeds: 10
    pubmed_public:
      task: nodes
      datasets: [pubmed]
      methods: &id005 [gcn, gat, appnp, sgc, el_gnn, el_gnn_minkowski]
      split: {kind: public}
      metrics: *id004
      seeds: 10
    pubmed_random:
      task: nodes
      datasets: [pubmed]
      methods: *id005
      split: {kind: per_class, train: 20, test: 1000}
      metrics: *id004
      seeds: 10
    votes:
      task: nodes
      datasets: *id002
      methods: [ablation]
      split: {kind: public}
      metrics: [accuracy]
      seeds: 10
    thresholds:
      task: nodes
      datasets: *id002
      methods: [gcn, gat, appnp, sgc, sweep]
      split: {kind: public}
      metrics: [accuracy]
      seeds: 10
