revision: 63a298a
study:
  name: dpbcne-small
  embeddings: false
  predict: false
  datasets:
    facebook: {builtin: facebook}
    grqc: {builtin: grqc}
    hepth: {builtin: hepth}
  methods:
    dpbcne: {edge_walks: 10}
    dpbcne_ends: {method: dpbcne, edges_from: ends}
    line_graph_deepwalk: {walks: 10}
    deepwalk: {length: 40, window: 5}
    node2vec: {length: 40, window: 5, p: 0.25, q: 0.5}
    gae: {features: false}
  experiments:
    nodes:
      task: nodes
      datasets: [facebook]
      methods: [dpbcne, deepwalk, node2vec, line, sdne, dngr, gae]
      split: {kind: fraction, train: 0.3, valid: 0}
      metrics: &id003 [micro_f1, macro_f1]
      seeds: 3
    links:
      task: links
      methods: &id001 [dpbcne, deepwalk, node2vec, line, sdne, dngr, gae, common_neighbours]
      head: logistic_l1
      split: {kind: random, test: 0.3, valid: 0, connected: true, negatives: any}
      metrics: &id002 [auc, ap]
      seeds: 3
    reconstruction:
      task: reconstruction
      methods: *id001
      head: logistic_l1
      split: {kind: random, test: 0.3, valid: 0, negatives: any}
      metrics: *id002
      seeds: 3
    edges_1_percent:
      task: edge_labels
      labels: ends
      datasets: &id004 [facebook]
      methods: &id005 [dpbcne, dpbcne_ends, line_graph_deepwalk, deepwalk, node2vec, line, sdne, dngr,
        gae]
      split: {kind: fraction, train: 0.01, valid: 0, test: 0.2}
      metrics: *id003
      seeds: 3
    edges_3_percent:
      task: edge_labels
      labels: ends
      datasets: *id004
      methods: *id005
      split: {kind: fraction, train: 0.03, valid: 0, test: 0.2}
      metrics: *id003
      seeds: 3
    edges_5_percent:
      task: edge_labels
      labels: ends
      datasets: *id004
      methods: *id005
      split: {kind: fraction, train: 0.05, valid: 0, test: 0.2}
      metrics: *id003
      seeds: 3
    edges_7_percent:
      task: edge_labels
      labels: ends
      datasets: *id004
      methods: *id005
      split: {kind: fraction, train: 0.07, valid: 0, test: 0.2}
      metrics: *id003
      seeds: 3
    edges_9_percent:
      task: edge_labels
      labels: ends
      datasets: *id004
      methods: *id005
      split: {kind: fraction, train: 0.09, valid: 0, test: 0.2}
      metrics: *id003
      seeds: 3
